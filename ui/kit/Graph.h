#pragma once

#include "server/api/OpsTypes.h"
#include "ui/kit/Axis.h"
#include "ui/kit/Theme.h"

#include <QWidget>

namespace waypost::ui {

// Lines over time, or a bar for each hour or day. A point that was not measured is a gap. The pointer, or the
// arrow keys, read out a moment.
class Graph : public QWidget {
    Q_OBJECT

public:
    struct Line {
        QString key; // in api::Series::lines
        QString name;
        Tone tone = Tone::Accent;
        bool filled = false;
    };
    struct Bar {
        QString name; // in the read-out
        QString tick; // on the axis, as room allows; may be empty
        api::Figure value;
    };
    struct Spec {
        QString title;
        std::vector<Line> lines; // the first is drawn on top
        QString (*formatValue)(api::Figure) = nullptr;
        QString (*formatAxis)(api::Figure) = nullptr; // if not as values are
        double leastTop = 0;                          // keeps a trickle from looking like a flood
        QString emptyText;
        bool countsBytes = false; // so its axis is round in KB or MB
    };

    explicit Graph(Spec spec);

    void setSeries(api::Series series);
    // Counts, in place of a series. They go by the first line's name and tone.
    void setBars(std::vector<Bar> bars);
    // For lines that depend on the report. They show with the next series.
    void setLines(std::vector<Line> lines) { m_spec.lines = std::move(lines); }
    // Leaves the title's place free for a widget.
    void hideTitle() { m_titleHidden = true; }

    [[nodiscard]] QSize minimumSizeHint() const override { return {220, 130}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void setCursorAt(std::optional<int> point);
    void layOut();
    [[nodiscard]] api::Figure valueAt(const Line& line, int point) const;
    [[nodiscard]] Time timeAt(int point) const;
    [[nodiscard]] QString momentAt(int point) const;
    [[nodiscard]] double xOf(double point) const;
    [[nodiscard]] double yOf(double value) const;
    [[nodiscard]] QString axisText(int step) const;

    void paintHeading(QPainter& painter) const;
    void paintValueAxis(QPainter& painter) const;
    void paintTimeAxis(QPainter& painter) const;
    void paintTick(QPainter& painter, double point, const QString& text) const;
    void paintBarAxis(QPainter& painter) const;
    void paintBars(QPainter& painter) const;
    void paintLine(QPainter& painter, const Line& line) const;
    void paintRun(QPainter& painter, const Line& line, const QPolygonF& run) const;
    void paintReadOut(QPainter& painter, int point) const;

    Spec m_spec;
    api::Series m_series;
    std::vector<Bar> m_bars;
    bool m_titleHidden = false;
    int m_points = 0;
    api::Figure m_highest;
    std::optional<int> m_cursor;
    Axis m_axis;
    QRectF m_plot;
};

} // namespace waypost::ui
