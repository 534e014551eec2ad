#include "server/cluster/Follower.h"

namespace waypost {
namespace {

using namespace std::chrono_literals;
using namespace storage;

constexpr Duration renewalInterval = 1s;
constexpr Duration pollInterval = 200ms;
constexpr int changesPerRead = 2000;

} // namespace

Follower::Follower(nodes::Identity identity, Database& database, ChangeApplier& applier, Roster& roster,
                   Lease& lease, Duration staleLimit, const Clock& clock, Logger& log)
    : m_identity(std::move(identity)), m_database(database), m_applier(applier), m_roster(roster),
      m_lease(lease), m_servesFor(std::max(staleLimit, nodes::leaseTime)), m_clock(clock), m_log(log) {}

Follower::~Follower() {
    m_tidying.reset();
    m_following.reset();
    m_lease.end();
    if (m_enrolled && !m_database.note([this](Sql& sql) { return nodes::signOff(sql, m_identity); }))
        m_log.warning("node.not_signed_off",
                      {{"detail", "The other nodes will name this one as unconfirmed until it "
                                  "starts again, is forgotten, or cache.stale_limit has passed."}});
}

Result<void> Follower::join() {
    m_roster.setOwnRun(m_identity.run);
    WAYPOST_TRY(m_connection, m_database.connectWriter());
    WAYPOST_CHECK(claimId());
    WAYPOST_TRY(m_position, changes::head(*m_connection));
    m_position.number = std::max<qint64>(m_position.number - changes::recalled, 0);
    WAYPOST_CHECK(m_applier.startAfresh(m_position));
    WAYPOST_CHECK(follow());

    m_following.emplace("follower", [this] { return step(); });
    m_tidying.emplace("roster", [this] {
        (void)m_database.note(nodes::dropExpired);
        (void)m_roster.read();
        return renewalInterval;
    });
    return {};
}

// A lease under our id is a live twin's, or was left by a crash. Only a twin renews it.
Result<void> Follower::claimId() {
    std::optional<Time> firstSeen;
    while (true) {
        WAYPOST_TRY(m_enrolled, nodes::enrol(*m_connection, m_identity));
        if (m_enrolled) return {};
        WAYPOST_TRY(const auto all, nodes::all(*m_connection));
        const auto twin = std::ranges::find(all, m_identity.id, &nodes::Node::id);
        if (twin == all.end()) continue;
        if (firstSeen && twin->seenAt != *firstSeen)
            return fail(ErrorKind::Conflict, "node_id_taken",
                        "Another Waypost is running on this database as the node \"" + m_identity.id +
                            "\". Give each node a node.id of its own.");
        firstSeen = twin->seenAt;
        std::this_thread::sleep_for(pollInterval);
    }
}

Duration Follower::step() {
    const auto followed = follow().and_then([this] { return m_connection->waitForNotice(pollInterval); });
    if (followed) return Duration::zero();
    // The database's probe reports the outage.
    m_connection.reset();
    return pollInterval;
}

Result<void> Follower::follow() {
    if (!m_connection) {
        WAYPOST_TRY(m_connection, m_database.connectWriter());
    }
    if (!m_enrolled) {
        WAYPOST_TRY(m_enrolled, nodes::enrol(*m_connection, m_identity));
        if (!m_enrolled) return {};
    }

    // From before the read, so that the lease ends here no later than the others think it does.
    const Duration began = m_clock.uptime();
    WAYPOST_CHECK(catchUp());
    if (m_recorded == m_position && began < m_recordedAt + renewalInterval) return {};

    WAYPOST_TRY(m_enrolled,
                nodes::record(*m_connection, m_identity, m_position, m_servesFor, m_applier.lastTrace()));
    if (m_enrolled) {
        m_lease.extend(began + nodes::leaseTime, began + m_servesFor);
        m_recorded = m_position;
        m_recordedAt = began;
    } else {
        // Writers have not been waiting for this node. Until it is back, it reads from the primary alone.
        m_lease.end();
        m_recorded.reset();
        m_log.warning("node.dropped",
                      {{"detail", "This node was dropped, forgotten, or replaced by another with "
                                  "its node.id. It registers again as soon as the id is free."}});
    }
    return {};
}

Result<void> Follower::catchUp() {
    while (true) {
        WAYPOST_TRY(const changes::Tail tail,
                    changes::after(*m_connection, m_position.number, changesPerRead));
        if (tail.head == m_position) return {};
        const bool continues =
            tail.head.epoch == m_position.epoch && !tail.changes.empty() &&
            tail.changes.back().position.number - m_position.number == std::ssize(tail.changes);
        if (!continues) return startAfresh(tail.head);
        WAYPOST_CHECK(m_applier.apply(tail.changes));
        m_position = tail.changes.back().position;
        if (m_position == tail.head) return {};
    }
}

// There is a new epoch, a gap in the log, or a log that has gone backwards and so needs a new epoch.
Result<void> Follower::startAfresh(Position head) {
    if (head < m_position) {
        const auto beginEpoch = [this](Sql& sql) -> Result<Position> {
            WAYPOST_CHECK(changes::beginEpoch(sql, std::max(m_position.epoch + 1, toMs(m_clock.now()))));
            return changes::head(sql);
        };
        WAYPOST_TRY(head, m_database.write(beginEpoch));
    }
    WAYPOST_CHECK(m_applier.startAfresh(head));
    m_log.info("cache.restarted", {{"epoch", head.epoch}, {"number", head.number}});
    m_position = head;
    return {};
}

} // namespace waypost
