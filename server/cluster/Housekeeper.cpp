#include "server/cluster/Housekeeper.h"

#include "server/cluster/Rank.h"
#include "server/storage/ChangeLog.h"
#include "server/storage/ClickTable.h"
#include "server/storage/IdempotencyTable.h"
#include "server/storage/SearchIndex.h"
#include "server/storage/WebhookTable.h"

namespace waypost {

using namespace std::chrono_literals;
using namespace storage;

namespace {

// Disabling a webhook spares the rows in flight, and their node may have crashed since.
Result<qint64> killStrandedRows(Sql& sql) {
    WAYPOST_TRY(const auto all, webhooks::all(sql));
    qint64 killed = 0;
    for (const api::Webhook& webhook : all) {
        if (!webhook.disabledReason) continue;
        WAYPOST_TRY(const qint64 rows,
                    outbox::killWaiting(sql, channelOf(webhook.id), *webhook.disabledReason));
        killed += rows;
    }
    return killed;
}

} // namespace

Housekeeper::Housekeeper(const Expiries& expiries, Database& database, const Roster& roster,
                         const Settings& settings, const Clock& clock)
    : m_expiries(expiries), m_database(database), m_roster(roster), m_settings(settings), m_clock(clock),
      m_pruneAt(clock.uptime() + 5s), m_thread("housekeeping", [this] { return step(); }) {}

Duration Housekeeper::step() {
    if (rankIn(m_roster) != 0) return 1s;
    bool more = m_expiries.announce().value_or(false);
    if (extendSearchIndex().value_or(false)) more = true;
    if (m_clock.uptime() >= m_pruneAt) {
        if (prune().value_or(false))
            more = true;
        else
            m_pruneAt = m_clock.uptime() + 1min;
    }
    return more ? 20ms : 1000ms;
}

Result<bool> Housekeeper::extendSearchIndex() {
    WAYPOST_TRY(const auto block, m_database.lookUp(search::nextToBuild));
    if (block) WAYPOST_CHECK(m_database.write([&](Sql& sql) { return search::build(sql, *block); }));
    return block.has_value();
}

Result<bool> Housekeeper::prune() {
    const Time now = m_clock.now();
    // A node that has missed what is pruned empties its cache, so none that still serves should have to.
    const Duration logKeptFor = std::max<Duration>(keptFor, 2 * m_settings.cacheStaleLimit);
    return m_database.write([&](Sql& sql) -> Result<bool> {
        WAYPOST_TRY(const qint64 logged, changes::prune(sql, now - logKeptFor));
        WAYPOST_TRY(const qint64 answers, idempotency::prune(sql, now - keptFor));
        WAYPOST_TRY(const qint64 delivered, outbox::removeDelivered(sql, keptFor));
        WAYPOST_TRY(const qint64 stranded, killStrandedRows(sql));
        WAYPOST_TRY(const qint64 tallies, clicks::rollUp(sql, now - hourlyClicksKeptFor));
        return logged + answers + delivered + stranded + tallies > 0;
    });
}

} // namespace waypost
