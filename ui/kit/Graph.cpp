#include "ui/kit/Graph.h"

#include "ui/kit/Format.h"
#include "ui/kit/Look.h"

#include <QKeyEvent>
#include <QPainter>

#include <ranges>

namespace waypost::ui {
namespace {

constexpr double dotRadius = 3.5;
constexpr double dotColumn = 13;

void paintDot(QPainter& painter, QPointF centre, Tone tone, double radius = dotRadius) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(themeColors().of(tone));
    painter.drawEllipse(centre, radius, radius);
}

void paintKey(QPainter& painter, const QRectF& box, const Graph::Line& line) {
    paintDot(painter, {box.left() + dotRadius, box.center().y()}, line.tone);
    painter.setPen(themeColors().muted());
    painter.drawText(box.adjusted(dotColumn, 0, 0, 0), Qt::AlignVCenter, line.name);
}

} // namespace

Graph::Graph(Spec spec) : m_spec(std::move(spec)) {
    if (m_spec.formatAxis == nullptr) m_spec.formatAxis = m_spec.formatValue;
    setFont(fontOf(TextStyle::Caption));
    setAccessibleName(m_spec.title);
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void Graph::setSeries(api::Series series) {
    m_series = std::move(series);
    m_points = 0;
    m_highest.reset();
    for (const Line& line : m_spec.lines) {
        const std::vector<api::Figure>& values = m_series.lines[line.key];
        m_points = std::max(m_points, static_cast<int>(values.size()));
        for (const api::Figure& value : values) m_highest = std::max(m_highest, value);
    }
    setCursorAt(m_cursor);
    update();
}

void Graph::setBars(std::vector<Bar> bars) {
    m_bars = std::move(bars);
    api::Series series;
    for (const Bar& bar : m_bars) series.lines[m_spec.lines.front().key].push_back(bar.value);
    setSeries(std::move(series));
    if (m_highest == 0) m_highest.reset();
}

void Graph::setCursorAt(std::optional<int> point) {
    point = point && m_points > 1 ? std::optional(std::clamp(*point, 0, m_points - 1)) : std::nullopt;
    QStringList readOut;
    if (point) {
        readOut << momentAt(*point);
        for (const Line& line : m_spec.lines)
            readOut << tr("%1: %2").arg(line.name, m_spec.formatValue(valueAt(line, *point)));
    }
    setAccessibleDescription(readOut.join(u'\n'));
    if (std::exchange(m_cursor, point) != point) update();
}

api::Figure Graph::valueAt(const Line& line, int point) const {
    const auto values = m_series.lines.constFind(line.key);
    if (values == m_series.lines.cend() || std::cmp_greater_equal(point, values->size())) return {};
    return values->at(static_cast<std::size_t>(point));
}

Time Graph::timeAt(int point) const {
    return m_series.start + Duration(point * m_series.stepMs);
}

QString Graph::momentAt(int point) const {
    return m_bars.empty() ? Format::clock(timeAt(point)) : m_bars.at(static_cast<std::size_t>(point)).name;
}

double Graph::xOf(double point) const {
    if (!m_bars.empty()) return m_plot.left() + (m_plot.width() * (point + 0.5) / m_points);
    return m_plot.left() + (m_plot.width() * point / std::max(1, m_points - 1));
}

double Graph::yOf(double value) const {
    return m_plot.bottom() - (m_plot.height() * value / m_axis.top());
}

QString Graph::axisText(int step) const {
    return m_spec.formatAxis(m_axis.step * step);
}

void Graph::layOut() {
    const int textHeight = fontMetrics().height();
    m_plot = QRectF(rect()).adjusted(0, 2.5 * textHeight, -dotRadius, -1.5 * textHeight);
    const double highest = std::max(m_highest.value_or(0), m_spec.leastTop);
    double unit = 1;
    while (m_spec.countsBytes && highest >= unit * 1024) unit *= 1024;
    m_axis = Axis::covering(highest / unit,
                            std::clamp(static_cast<int>(m_plot.height()) / (2 * textHeight), 2, 5));
    m_axis.step *= unit;
    if (!m_bars.empty()) m_axis.step = std::ceil(m_axis.step); // there are no halves of a count
    int widest = 2 * textHeight; // so that the plot seldom shifts as the scale changes
    for (int step = 0; step <= m_axis.steps; ++step)
        widest = std::max(widest, fontMetrics().horizontalAdvance(axisText(step)));
    if (m_highest) m_plot.setLeft(widest + spacing::near);
}

void Graph::paintEvent(QPaintEvent* /*event*/) {
    layOut();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (!isEnabled()) painter.setOpacity(0.45);
    paintHeading(painter);
    if (!m_highest) {
        painter.setPen(themeColors().muted());
        painter.drawText(m_plot, Qt::AlignCenter | Qt::TextWordWrap,
                         m_points > 0 ? m_spec.emptyText : Format::unknown());
        return;
    }
    paintValueAxis(painter);
    if (m_bars.empty()) {
        paintTimeAxis(painter);
        for (const Line& line : std::views::reverse(m_spec.lines)) paintLine(painter, line);
    } else {
        paintBarAxis(painter);
        paintBars(painter);
    }
    if (m_cursor) paintReadOut(painter, *m_cursor);
}

void Graph::paintHeading(QPainter& painter) const {
    painter.setFont(fontOf(TextStyle::Strong));
    painter.setPen(hasFocus() ? themeColors().of(Tone::Accent) : themeColors().text);
    if (m_titleHidden) painter.setPen(Qt::transparent);
    QRectF title(0, 0, width(), painter.fontMetrics().height());
    painter.drawText(title, Qt::AlignVCenter, m_spec.title, &title);
    painter.setFont(font());
    if (m_spec.lines.size() < 2) return;

    const auto widthOf = [&](const Line& line) {
        return dotColumn + fontMetrics().horizontalAdvance(line.name) + spacing::gap;
    };
    double x = width() + spacing::gap;
    for (const Line& line : m_spec.lines) x -= widthOf(line);
    if (x < title.right() + spacing::near) return; // the read-out still names the lines
    for (const Line& line : m_spec.lines) {
        paintKey(painter, {x, 0, widthOf(line), title.height()}, line);
        x += widthOf(line);
    }
}

void Graph::paintValueAxis(QPainter& painter) const {
    for (int step = 0; step <= m_axis.steps; ++step) {
        const double y = std::round(yOf(m_axis.step * step));
        painter.fillRect(QRectF(m_plot.left(), y, m_plot.width(), 1), themeColors().border);
        painter.setPen(themeColors().muted());
        painter.drawText(QRectF(0, y, m_plot.left() - spacing::near, 1),
                         Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, axisText(step));
    }
}

void Graph::paintTimeAxis(QPainter& painter) const {
    const int labelWidth =
        fontMetrics().horizontalAdvance(Format::clock(m_series.start)) + (2 * spacing::gap);
    const Time end = timeAt(m_points - 1);
    const Duration tick = timeTickFor(end - m_series.start, static_cast<int>(m_plot.width()) / labelWidth);
    for (Time time = end - (end.time_since_epoch() % tick); time >= m_series.start; time -= tick)
        paintTick(painter,
                  static_cast<double>((time - m_series.start).count()) / static_cast<double>(m_series.stepMs),
                  Format::clock(time, tick < std::chrono::minutes(1)));
}

void Graph::paintTick(QPainter& painter, double point, const QString& text) const {
    const double x = xOf(point);
    const double half = (fontMetrics().horizontalAdvance(text) / 2.0) + 1;
    if (x - half < 0 || x + half > width()) return;
    painter.setPen(themeColors().muted());
    painter.drawText(QRectF(x - half, 0, 2 * half, height()), Qt::AlignHCenter | Qt::AlignBottom, text);
}

void Graph::paintBarAxis(QPainter& painter) const {
    int room = 0;
    for (const Bar& bar : m_bars) room = std::max(room, fontMetrics().horizontalAdvance(bar.tick));
    double nextFree = 0;
    for (int point = 0; point < m_points; ++point) {
        const QString& tick = m_bars.at(static_cast<std::size_t>(point)).tick;
        if (tick.isEmpty() || xOf(point) < nextFree) continue;
        paintTick(painter, point, tick);
        nextFree = xOf(point) + room + spacing::page;
    }
}

void Graph::paintBars(QPainter& painter) const {
    constexpr double leastHeight = 2; // one beside thousands is still not none
    const Line& line = m_spec.lines.front();
    const double wide = std::clamp(0.72 * m_plot.width() / m_points, 1.0, 44.0);
    const double radius = std::min(3.0, wide / 4);
    if (m_cursor)
        painter.fillRect(QRectF(QPointF(xOf(*m_cursor - 0.5), m_plot.top()),
                                QPointF(xOf(*m_cursor + 0.5), m_plot.bottom())),
                         themeColors().border);
    painter.setPen(Qt::NoPen);
    painter.setBrush(themeColors().of(line.tone));
    for (int point = 0; point < m_points; ++point) {
        const double value = valueAt(line, point).value_or(0);
        if (value == 0) continue;
        const double high = std::max(leastHeight, m_plot.bottom() - yOf(value));
        painter.drawRoundedRect(QRectF(xOf(point) - (wide / 2), m_plot.bottom() - high, wide, high), radius,
                                radius);
    }
}

void Graph::paintLine(QPainter& painter, const Line& line) const {
    QPolygonF run;
    for (int point = 0; point <= m_points; ++point) {
        if (const api::Figure value = valueAt(line, point)) {
            const QPointF at(xOf(point), yOf(*value));
            // A level stretch is one segment, which keeps an idle graph cheap to draw.
            if (run.size() > 1 && run.last().y() == at.y() && run.at(run.size() - 2).y() == at.y())
                run.removeLast();
            run << at;
        } else if (!run.isEmpty()) {
            paintRun(painter, line, std::exchange(run, {}));
        }
    }
}

void Graph::paintRun(QPainter& painter, const Line& line, const QPolygonF& run) const {
    if (run.size() == 1) {
        paintDot(painter, run.first(), line.tone, 2);
        return;
    }
    const QColor color = themeColors().of(line.tone);
    if (line.filled) {
        QLinearGradient fade(m_plot.topLeft(), m_plot.bottomLeft());
        QColor tint = color;
        tint.setAlphaF(0.24F);
        fade.setColorAt(0, tint);
        tint.setAlphaF(0.02F);
        fade.setColorAt(1, tint);
        QPolygonF area = run;
        area << QPointF(run.last().x(), m_plot.bottom()) << QPointF(run.first().x(), m_plot.bottom());
        painter.setPen(Qt::NoPen);
        painter.setBrush(fade);
        painter.drawPolygon(area);
    }
    // Qt strokes a jagged polyline many times slower than it draws the same segments.
    painter.setPen(QPen(color, 1.6, Qt::SolidLine, Qt::RoundCap));
    for (qsizetype i = 1; i < run.size(); ++i) painter.drawLine(run.at(i - 1), run.at(i));
}

void Graph::paintReadOut(QPainter& painter, int point) const {
    const double x = xOf(point);
    if (m_bars.empty())
        painter.fillRect(QRectF(std::round(x), m_plot.top(), 1, m_plot.height()), themeColors().outline);

    const QString moment = momentAt(point);
    double textWidth = fontMetrics().horizontalAdvance(moment);
    for (const Line& line : std::views::reverse(m_spec.lines)) {
        const api::Figure value = valueAt(line, point);
        if (value && m_bars.empty()) paintDot(painter, {x, yOf(*value)}, line.tone);
        textWidth =
            std::max(textWidth, dotColumn + spacing::gap +
                                    fontMetrics().horizontalAdvance(line.name + m_spec.formatValue(value)));
    }

    const double rowHeight = fontMetrics().height() + 3;
    QRectF box(0, 0, textWidth + (2 * spacing::near),
               (rowHeight * static_cast<double>(m_spec.lines.size() + 1)) + (2 * spacing::near));
    const bool fitsLeft = x - spacing::gap - box.width() > m_plot.left();
    box.moveTo(std::round(fitsLeft ? x - spacing::gap - box.width() : x + spacing::gap) + 0.5,
               std::round(std::min(m_plot.top(), height() - box.height() - 2)) + 0.5);
    painter.setPen(themeColors().outline);
    painter.setBrush(themeColors().surface);
    painter.drawRoundedRect(box, 7, 7);

    QRectF entry(box.left() + spacing::near, box.top() + spacing::near, textWidth, rowHeight);
    painter.setPen(themeColors().text);
    painter.drawText(entry, Qt::AlignVCenter, moment);
    for (const Line& line : m_spec.lines) {
        entry.translate(0, rowHeight);
        paintKey(painter, entry, line);
        painter.setPen(themeColors().text);
        painter.drawText(entry, Qt::AlignVCenter | Qt::AlignRight, m_spec.formatValue(valueAt(line, point)));
    }
}

void Graph::mouseMoveEvent(QMouseEvent* event) {
    layOut();
    setCursorAt(qRound((event->position().x() - xOf(0)) / (xOf(1) - xOf(0))));
}

void Graph::leaveEvent(QEvent* /*event*/) {
    setCursorAt(std::nullopt);
}

void Graph::keyPressEvent(QKeyEvent* event) {
    const int stride = event->modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1;
    switch (event->key()) {
    case Qt::Key_Left: setCursorAt(m_cursor.value_or(m_points) - stride); break;
    case Qt::Key_Right: setCursorAt(m_cursor.value_or(m_points) + stride); break;
    case Qt::Key_Home: setCursorAt(0); break;
    case Qt::Key_End: setCursorAt(m_points); break;
    default: QWidget::keyPressEvent(event);
    }
}

void Graph::focusInEvent(QFocusEvent* event) {
    if (event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason)
        setCursorAt(m_points);
    QWidget::focusInEvent(event);
}

void Graph::focusOutEvent(QFocusEvent* event) {
    setCursorAt(std::nullopt);
    QWidget::focusOutEvent(event);
}

} // namespace waypost::ui
