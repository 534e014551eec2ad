#pragma once

#include "ui/kit/Look.h"

#include <QPainter>

namespace waypost::ui {

// One line of plain text for a delegate, elided to fit.
inline void paintText(QPainter& painter, const QRect& box, const QString& text, TextStyle style,
                      const QColor& color, Qt::Alignment alignment = Qt::AlignLeft) {
    painter.setFont(fontOf(style));
    painter.setPen(color);
    painter.drawText(box, static_cast<int>((alignment | Qt::AlignVCenter).toInt()),
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, box.width()));
}

} // namespace waypost::ui
