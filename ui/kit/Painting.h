#pragma once

#include "ui/kit/Look.h"
#include "ui/kit/Theme.h"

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

// A thin bar, filled to `share` of its width.
inline void paintGauge(QPainter& painter, QRectF bar, double share, Tone tone) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(themeColors().border);
    painter.drawRoundedRect(bar, 2, 2);
    if (share <= 0) return;
    bar.setWidth(std::max(bar.height(), bar.width() * std::min(share, 1.0)));
    painter.setBrush(themeColors().of(tone));
    painter.drawRoundedRect(bar, 2, 2);
}

} // namespace waypost::ui
