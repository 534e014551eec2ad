#include "ui/kit/Toast.h"

#include <QEvent>

namespace waypost::ui {

using namespace std::chrono_literals;

Toast::Toast(QWidget* parent) : Banner("toast", parent) {
    parent->installEventFilter(this);
    connect(&m_life, &QTimer::timeout, this, [this] {
        if (underMouse()) return;
        m_life.stop();
        hide();
    });
}

void Toast::pop(Tone tone, const QString& text, Offer offer) {
    m_life.start(offer.take || tone != Tone::Good ? 12s : 4s);
    showMessage(tone, text, std::move(offer));
    place();
    raise();
}

bool Toast::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) place();
    return false;
}

void Toast::place() {
    const QSize room = parentWidget()->size();
    layout()->invalidate();
    const int wide = std::min(sizeHint().width(), room.width() * 2 / 3);
    const int high = heightForWidth(wide);
    setGeometry((room.width() - wide) / 2, room.height() - high - spacing::page - spacing::gap, wide, high);
}

} // namespace waypost::ui
