#pragma once

#include "ui/kit/Theme.h"

#include <QWidget>

namespace waypost::ui {

// A state in a word or two, on a tinted ground.
class Pill : public QWidget {
    Q_OBJECT

public:
    explicit Pill(const QString& name);

    // For item views, whose cells are not widgets. The pill stands at the left of `room`.
    static void paint(QPainter& painter, const QRect& room, Tone tone, const QString& text);
    static QSize sizeFor(const QString& text);

    void setState(Tone tone, const QString& text);
    [[nodiscard]] const QString& text() const { return m_text; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone = Tone::Neutral;
    QString m_text;
};

} // namespace waypost::ui
