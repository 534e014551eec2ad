#pragma once

#include "server/cluster/Roster.h"
#include "server/ops/OwnFigures.h"
#include "server/ops/Timeline.h"

namespace waypost {

// The figures of the whole fleet, or of one node, over a span.
struct View {
    api::Scope scope;
    Time now;
    Duration span;
    std::optional<Position> head;       // of the change log
    Roster::Nodes roster;               // empty on SQLite, and with the database down
    QMap<QString, NodeStatus> statuses; // of every node that has published one
    QStringList counted;                // the nodes whose totals are in `lifetime`
    NodeStatus subject;                 // the node that was asked for, or else this one
    MetricsTotals lifetime;
    Timeline timeline;
    QMap<QString, qint64> clicks; // of the busiest links, by code

    [[nodiscard]] qint64 level(const MetricName& name) const {
        return qRound64(lifetime.level(name).value_or(0));
    }
};

// Joins this node's figures with those that the others have published. It keeps a copy of theirs for
// the span last asked for, so that a console's next poll reads only what is new.
class Observatory {
public:
    Observatory(const OwnFigures& own, Roster& roster, storage::Database& database, const Clock& clock)
        : m_own(own), m_roster(roster), m_database(database), m_clock(clock) {}

    // Fails only for a node that is not known.
    Result<View> view(const api::ReportQuery& query);
    // `summed` lines add the view's nodes up. `shared` ones are of things that every node measures, and
    // so come from this node alone.
    using Lines = QMap<QString, Timeline::Line>;
    [[nodiscard]] api::Series series(const View& view, const Lines& summed, const Lines& shared) const;

private:
    struct Copied {
        std::vector<Reading> readings;
        QMap<QString, qint64> clicks;
    };

    Result<void> readFleet(View& view, Time start);
    Result<void> copySeconds(Time start);

    const OwnFigures& m_own;
    Roster& m_roster;
    storage::Database& m_database;
    const Clock& m_clock;

    std::mutex m_mutex;
    std::map<std::pair<Time, QString>, Copied> m_seconds;
    QSet<QString> m_metricIds; // so that the copies share their text
    Time m_copiedFrom = Time::max();
    Time m_wantedAt; // when m_copiedFrom was last needed
    Time m_lastStored;
};

} // namespace waypost
