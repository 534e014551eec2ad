#include "ui/kit/Label.h"

#include "ui/kit/Theme.h"

#include <QEvent>
#include <QPainter>
#include <QTextLayout>
#include <QToolTip>

namespace waypost::ui {

Label::Label(const QString& text, TextStyle style, int maxLines) : m_maxLines(maxLines) {
    setTextFormat(Qt::PlainText);
    setWordWrap(maxLines > 1);
    setText(text);
    setFont(fontOf(style));
    if (style == TextStyle::Muted || style == TextStyle::Caption) setLook(this, "muted");
    if (style == TextStyle::Error) setLook(this, "error");
}

void Label::showText(const QString& text) {
    setText(text);
    setVisible(!text.isEmpty());
}

QSize Label::sizeHint() const {
    return {fontMetrics().horizontalAdvance(text()) + 2, lineHeight()};
}

QSize Label::minimumSizeHint() const {
    return {0, lineHeight()};
}

int Label::heightForWidth(int width) const {
    return std::max(1, static_cast<int>(linesWithin(width).size())) * lineHeight();
}

int Label::lineHeight() const {
    return fontMetrics().height() + (m_maxLines > 1 ? 2 : 0);
}

QStringList Label::linesWithin(int width) const {
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    QTextLayout layout(text(), font());
    layout.setTextOption(option);
    layout.beginLayout();

    QStringList lines;
    qsizetype taken = 0;
    while (lines.size() + 1 < m_maxLines && taken < text().size()) {
        QTextLine line = layout.createLine();
        line.setLineWidth(width);
        lines << text().mid(taken, line.textLength());
        taken += line.textLength();
    }
    layout.endLayout();
    if (taken < text().size()) lines << fontMetrics().elidedText(text().mid(taken), Qt::ElideRight, width);
    return lines;
}

bool Label::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip || linesWithin(width()).join(QString()) == text())
        return QLabel::event(event);
    QToolTip::showText(QCursor::pos(), plainToolTip(text()), this);
    return true;
}

void Label::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QStringList lines = linesWithin(width());
    QRect box(0, std::max(0, height() - (static_cast<int>(lines.size()) * lineHeight())) / 2, width(),
              lineHeight());
    const auto flags = (alignment() & Qt::AlignHorizontal_Mask) | Qt::AlignVCenter;
    for (const QString& line : lines) {
        painter.drawText(box, static_cast<int>(flags.toInt()), line.trimmed());
        box.translate(0, lineHeight());
    }
}

QLayout* figureRow(std::initializer_list<std::pair<Label*, QString>> figures) {
    auto* layout = row(nullptr, spacing::near - 2);
    for (const auto& [figure, unit] : figures) {
        auto* caption = new Label(unit, TextStyle::Caption);
        // Level with the figure's baseline.
        caption->setFixedHeight(caption->fontMetrics().height() +
                                2 * (figure->fontMetrics().descent() - caption->fontMetrics().descent()));
        layout->addWidget(figure);
        layout->addWidget(caption, 1, Qt::AlignBottom);
    }
    return layout;
}

} // namespace waypost::ui
