#include "ui/panels/replication/Topology.h"

#include "ui/kit/Icons.h"
#include "ui/kit/Painting.h"
#include "ui/models/BackendText.h"
#include "ui/models/ReplicationText.h"

#include <QFileInfo>
#include <QPainterPath>

namespace waypost::ui {
namespace {

constexpr int streamRoom = 24; // right of the databases, for the arrows from the primary

QPen penOf(const QColor& color, bool solid) {
    return {color, 1.5, solid ? Qt::SolidLine : Qt::DashLine, Qt::FlatCap};
}

} // namespace

Topology::Topology() {
    setObjectName("topology");
    setAccessibleName(tr("Topology"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

Topology::Box Topology::boxOf(const api::ReplicaReport& replica) {
    const Cell state = ReplicationText::state(replica);
    return {"files",
            tr("Replica"),
            replica.lagMs > 0 ? tr("%1, %2 behind").arg(state.text, Format::lag(replica.lagMs)) : state.text,
            state.tone,
            replica.inUse,
            false,
            replica.name};
}

void Topology::setReport(const api::ReplicationReport& report) {
    m_lanes = {};
    if (const auto& redis = report.redis)
        m_lanes[RedisLane] << Box{"lightning-charge", tr("Redis"),
                                  redis->healthy ? tr("Healthy") : tr("Failing"),
                                  redis->healthy ? Tone::Good : Tone::Bad, redis->healthy};
    for (const api::NodeReport& node : report.nodes) {
        const Cell state = ReplicationText::state(node);
        m_lanes[NodeLane] << Box{"hdd-rack",
                                 node.id,
                                 state.text,
                                 state.tone,
                                 node.state.has_value(),
                                 node.id == report.scope.node};
    }
    if (report.scope.alone)
        m_lanes[NodeLane] << Box{"question-lg", tr("Other nodes"), tr("Unknown"), Tone::Neutral, false};

    const api::PrimaryReport& primary = report.primary;
    const bool isFile = primary.engine == "sqlite";
    m_lanes[DatabaseLane] << Box{"database",
                                 isFile ? BackendText::engine(primary.engine) : tr("Primary"),
                                 primary.healthy ? tr("Healthy") : tr("Failing"),
                                 primary.healthy ? Tone::Good : Tone::Bad,
                                 primary.healthy,
                                 false,
                                 isFile ? QFileInfo(primary.name).fileName() : primary.name};
    for (const api::ReplicaReport& replica : report.replicas) m_lanes[DatabaseLane] << boxOf(replica);

    QStringList described;
    for (const QList<Box>& lane : m_lanes)
        for (const Box& box : lane) described << tr("%1: %2").arg(box.title, box.state);
    setAccessibleDescription(described.join(u'\n'));
    updateGeometry();
    update();
}

int Topology::boxHeight(Lane lane) const {
    return ((lane == DatabaseLane ? 3 : 2) * fontMetrics().height()) + (2 * spacing::near) + 2;
}

QSize Topology::minimumSizeHint() const {
    qsizetype tallest = 0;
    for (const Lane lane : {NodeLane, DatabaseLane})
        tallest = std::max(tallest, m_lanes[lane].size() * (boxHeight(lane) + spacing::near));
    return {fontMetrics().height() * 24, static_cast<int>(tallest)};
}

QRectF Topology::placeOf(Lane lane, qsizetype index) const {
    const int firstLane = m_lanes[RedisLane].isEmpty() ? NodeLane : RedisLane;
    const double room = width() - (m_lanes[DatabaseLane].size() > 1 ? streamRoom : 1) - 1;
    // In parts of the room: Redis needs the least, and a replica's state the most.
    const std::array<double, LaneCount> widths{0.19, 0.25, 0.34};
    constexpr double between = 0.11;
    double left = firstLane == RedisLane ? 0 : (widths[RedisLane] + between) / 2;
    for (int before = firstLane; before < lane; ++before) left += widths.at(before) + between;

    const auto count = static_cast<double>(m_lanes[lane].size());
    const double pitch = std::min(height() / count, boxHeight(lane) + (1.5 * spacing::page));
    const double middle = (height() / 2.0) + ((static_cast<double>(index) - ((count - 1) / 2)) * pitch);
    return {std::round(left * room) + 1.5, std::round(middle - (boxHeight(lane) / 2.0)) + 0.5,
            std::round(widths.at(lane) * room) - 1, static_cast<double>(boxHeight(lane))};
}

void Topology::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (!isEnabled()) painter.setOpacity(0.45);
    paintConnections(painter);
    for (qsizetype replica = 1; replica < m_lanes[DatabaseLane].size(); ++replica)
        paintStream(painter, replica);
    for (const Lane lane : {RedisLane, NodeLane, DatabaseLane})
        for (qsizetype index = 0; index < m_lanes[lane].size(); ++index)
            paintBox(painter, placeOf(lane, index), m_lanes[lane].at(index));
}

void Topology::paintConnections(QPainter& painter) const {
    for (const auto& [left, right] : {std::pair(RedisLane, NodeLane), std::pair(NodeLane, DatabaseLane)}) {
        for (qsizetype i = 0; i < m_lanes[left].size(); ++i) {
            for (qsizetype j = 0; j < m_lanes[right].size(); ++j) {
                const QPointF from(placeOf(left, i).right(), placeOf(left, i).center().y());
                const QPointF to(placeOf(right, j).left(), placeOf(right, j).center().y());
                const double halfway = (from.x() + to.x()) / 2;
                QPainterPath curve(from);
                curve.cubicTo({halfway, from.y()}, {halfway, to.y()}, to);
                const bool used = m_lanes[left].at(i).connected && m_lanes[right].at(j).connected;
                painter.strokePath(
                    curve, penOf(used ? themeColors().of(Tone::Accent) : themeColors().outline, used));
            }
        }
    }
}

void Topology::paintStream(QPainter& painter, qsizetype replica) const {
    const QList<Box>& databases = m_lanes[DatabaseLane];
    const QRectF primary = placeOf(DatabaseLane, 0);
    const QPointF tip(primary.right() + 1, placeOf(DatabaseLane, replica).center().y());
    const double top = primary.center().y();
    const double far = primary.right() + streamRoom - 3;
    constexpr double bend = 9;

    QPainterPath path({primary.right(), top});
    path.lineTo(far - bend, top);
    path.quadTo(far, top, far, top + bend);
    path.lineTo(far, tip.y() - bend);
    path.quadTo(far, tip.y(), far - bend, tip.y());
    path.lineTo(tip + QPointF(5, 0));
    const Tone tone = databases.first().connected ? databases.at(replica).tone : Tone::Neutral;
    const QColor color = themeColors().of(tone);
    painter.strokePath(path, penOf(color, tone == Tone::Good));
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawPolygon(QPolygonF({tip, tip + QPointF(7, -4), tip + QPointF(7, 4)}));
}

void Topology::paintBox(QPainter& painter, const QRectF& place, const Box& box) const {
    const Colors& colors = themeColors();
    const bool troubled = box.tone == Tone::Warning || box.tone == Tone::Bad;
    QPen edge(troubled ? colors.of(box.tone) : colors.outline);
    if (box.chosen) edge = QPen(colors.of(Tone::Accent), 2);
    painter.setPen(edge);
    painter.setBrush(troubled ? colors.washOf(box.tone) : colors.hover);
    painter.drawRoundedRect(place, 9, 9);

    constexpr int iconSide = 18;
    const QRect inside =
        place.toRect().adjusted(spacing::near + 3, spacing::near, -spacing::tight, -spacing::near);
    icon(box.icon, box.tone).paint(&painter, inside.left(), inside.top(), iconSide, inside.height());
    QRect line = inside.adjusted(iconSide + spacing::near + 2, 0, 0, 0);
    line.setHeight(fontMetrics().height());
    paintText(painter, line, box.title, TextStyle::Strong, colors.text);
    if (!box.address.isEmpty()) {
        line.translate(0, line.height());
        paintText(painter, line, box.address, TextStyle::Caption, colors.muted());
    }
    paintText(painter, line.translated(0, line.height()), box.state, TextStyle::Caption, colors.of(box.tone));
}

} // namespace waypost::ui
