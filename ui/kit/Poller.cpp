#include "ui/kit/Poller.h"

#include <QEvent>

namespace waypost::ui {

Poller::Poller(QWidget* shownWith, Duration interval, std::function<void(Ticket)> ask)
    : m_interval(interval), m_ask(std::move(ask)) {
    m_next.setSingleShot(true);
    connect(&m_next, &QTimer::timeout, this, &Poller::pollNow);
    shownWith->installEventFilter(this);
}

void Poller::pollNow() {
    m_next.stop();
    ++m_latest;
    if (!m_shown) return;
    m_sinceAsked.start();
    m_ask(m_latest);
}

bool Poller::accept(Ticket ticket) {
    if (ticket != m_latest) return false;
    // A costly question, such as a search of millions of links, is asked less often.
    const Duration took(m_sinceAsked.elapsed());
    if (m_shown) m_next.start(std::clamp(4 * took, m_interval - std::min(took, m_interval), 5 * m_interval));
    return true;
}

// These events also come when the window is minimised and restored, which isVisible() does not follow.
bool Poller::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide) {
        m_shown = event->type() == QEvent::Show;
        pollNow();
    }
    return false;
}

} // namespace waypost::ui
