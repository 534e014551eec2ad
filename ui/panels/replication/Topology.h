#pragma once

#include "server/api/ReplicationTypes.h"
#include "ui/kit/Theme.h"

#include <QWidget>

namespace waypost::ui {

// A picture of the fleet: Redis, the nodes, and the primary with its replicas. A dashed line is a
// connection that is not in use.
class Topology : public QWidget {
    Q_OBJECT

public:
    Topology();

    void setReport(const api::ReplicationReport& report);

    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Box {
        QString icon;
        QString title;
        QString state;
        Tone tone = Tone::Good;
        bool connected = true;
        bool chosen = false;
        QString address;
    };
    enum Lane : std::uint8_t { RedisLane, NodeLane, DatabaseLane, LaneCount };

    static Box boxOf(const api::ReplicaReport& replica);
    [[nodiscard]] int boxHeight(Lane lane) const;
    [[nodiscard]] QRectF placeOf(Lane lane, qsizetype index) const;
    void paintConnections(QPainter& painter) const;
    void paintStream(QPainter& painter, qsizetype replica) const;
    void paintBox(QPainter& painter, const QRectF& place, const Box& box) const;

    std::array<QList<Box>, LaneCount> m_lanes; // the primary is the first of its lane
};

} // namespace waypost::ui
