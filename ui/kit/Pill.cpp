#include "ui/kit/Pill.h"

#include "ui/kit/Look.h"

#include <QPainter>

namespace waypost::ui {
namespace {

constexpr int textLeft = 19;

} // namespace

Pill::Pill(const QString& name) {
    setObjectName(name);
}

QSize Pill::sizeFor(const QString& text) {
    const QFontMetrics metrics(fontOf(TextStyle::Caption));
    return {textLeft + metrics.horizontalAdvance(text) + spacing::near + 1, metrics.height() + 5};
}

void Pill::paint(QPainter& painter, const QRect& room, Tone tone, const QString& text) {
    const QSize size = sizeFor(text);
    const QRectF box(QPoint(room.left(), room.top() + ((room.height() - size.height()) / 2)), size);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(themeColors().washOf(tone));
    painter.drawRoundedRect(box, box.height() / 2, box.height() / 2);
    painter.setBrush(themeColors().of(tone));
    painter.drawEllipse(QPointF(box.left() + 11, box.center().y()), 3, 3);
    painter.setPen(themeColors().of(tone));
    painter.setFont(fontOf(TextStyle::Caption));
    painter.drawText(box.adjusted(textLeft, 0, 0, 0), Qt::AlignVCenter, text);
}

void Pill::setState(Tone tone, const QString& text) {
    if (tone == m_tone && text == m_text) return;
    m_tone = tone;
    m_text = text;
    setAccessibleName(text);
    setFixedSize(sizeFor(text));
    update();
}

void Pill::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paint(painter, rect(), m_tone, m_text);
}

} // namespace waypost::ui
