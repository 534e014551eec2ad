#pragma once

#include "ui/kit/Look.h"

#include <QLabel>

namespace waypost::ui {

// Text that is never taken for markup and never widens the window. It wraps, inside a URL if it must,
// up to a number of lines. What still doesn't fit is elided, and shown in a tool tip.
class Label : public QLabel {
    Q_OBJECT

public:
    explicit Label(const QString& text = {}, TextStyle style = TextStyle::Body, int maxLines = 1);

    // For text that is often absent: the label takes no room while it is empty.
    void showText(const QString& text);

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;
    [[nodiscard]] bool hasHeightForWidth() const override { return m_maxLines > 1; }
    [[nodiscard]] int heightForWidth(int width) const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] QStringList linesWithin(int width) const;
    [[nodiscard]] int lineHeight() const;

    int m_maxLines;
};

// Large figures side by side, each followed by a word that says what it is.
QLayout* figureRow(std::initializer_list<std::pair<Label*, QString>> figures);

} // namespace waypost::ui
