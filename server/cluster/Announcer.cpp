#include "server/cluster/Announcer.h"

#include <QDeadlineTimer>

namespace waypost {

using namespace std::chrono_literals;
using namespace storage;

static_assert(nodes::leaseTime - Lease::absenceMargin <= Announcer::patience);

Announcer::Announcer(Database& database, ChangeApplier& applier, Roster& roster, const Clock& clock,
                     Metrics& metrics)
    : m_database(database), m_applier(applier), m_roster(roster), m_clock(clock),
      m_time(metrics.histogram(metric::confirmTime)), m_confirmed(metrics.counter(metric::confirmed)),
      m_unconfirmed(metrics.counter(metric::unconfirmed)) {}

api::Confirmation Announcer::announce(const std::vector<changes::Change>& changes) {
    const Stopwatch stopwatch;
    const bool appliedHere = m_applier.apply(changes).has_value();
    api::Confirmation confirmation = waitForOthers(changes.back().position);
    if (!appliedHere) {
        confirmation.confirmed = false;
        confirmation.unconfirmedNodes.push_back(m_roster.ownId());
    }

    const auto waited = stopwatch.elapsed();
    confirmation.waitedMs = std::round(std::chrono::duration<double, std::micro>(waited).count()) / 1000;
    (confirmation.confirmed ? m_confirmed : m_unconfirmed).add();
    if (confirmation.confirmed) m_time.record(waited);
    return confirmation;
}

// A node that registers after the first read reads the log after that, so it can't miss the change.
api::Confirmation Announcer::waitForOthers(Position change) {
    const QDeadlineTimer deadline(patience);
    for (std::chrono::microseconds pause = 500us;;
         pause = std::min<std::chrono::microseconds>(pause * 5 / 4, 20ms)) {
        const auto nodes = m_roster.read();
        api::Confirmation confirmation{.nodeCount = 1};
        bool worthWaiting = false;
        for (const nodes::Node& node : nodes ? *nodes : m_roster.lastRead()) {
            if (m_roster.isThisProcess(node)) continue;
            ++confirmation.nodeCount;
            if (node.position >= change) continue;
            confirmation.unconfirmedNodes.push_back(node.id);
            worthWaiting = worthWaiting || node.hasLease;
        }
        confirmation.confirmed = nodes && confirmation.unconfirmedNodes.empty();
        if (!nodes || !worthWaiting || deadline.hasExpired()) return confirmation;
        std::this_thread::sleep_for(pause);
    }
}

Result<api::Confirmation> Announcer::commit(changes::Kind kind, const std::string& subject,
                                            const SharedCommits::Job& work) {
    const auto transaction = [&](Sql& sql) -> Result<changes::Change> {
        if (work) WAYPOST_CHECK(work(sql));
        return changes::append(sql, kind, subject, m_clock.now());
    };
    WAYPOST_TRY(const changes::Change change, m_database.write(transaction));
    return announce({change});
}

} // namespace waypost
