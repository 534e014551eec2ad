#pragma once

#include "server/api/OpsTypes.h"
#include "server/base/MetricsHistory.h"

// What a node says of itself, to its own reports and, through the database, to the other nodes'.
namespace waypost {

// Readings in JSON: for each metric, its buckets and values in turn.
using PackedReadings = QMap<QString, std::vector<qint64>>;

PackedReadings pack(const std::vector<Reading>& readings);
std::vector<Reading> unpack(const PackedReadings& packed);

struct NodeStatus {
    QString id;
    QString version;
    QString baseUrl;
    api::NodeState state{};
    bool drained = false;
    Time startedAt;
    std::vector<api::Backend> backends;
    std::vector<api::Alert> alerts;
    PackedReadings totals; // counters and gauges

    static void fields(auto& self, auto&& field) {
        field("id", self.id);
        field("version", self.version);
        field("base_url", self.baseUrl);
        field("state", self.state);
        field("drained", self.drained);
        field("started_at", self.startedAt);
        field("backends", self.backends);
        field("alerts", self.alerts);
        field("totals", self.totals);
    }
};

struct NodeSecond {
    PackedReadings readings;
    QMap<QString, qint64> clicks; // of its busiest links, by code

    static void fields(auto& self, auto&& field) {
        field("readings", self.readings);
        field("clicks", self.clicks);
    }
};

} // namespace waypost
