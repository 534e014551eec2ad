#include "server/outbox/Dispatcher.h"

namespace waypost {
namespace {

using namespace std::chrono_literals;
using namespace storage;
using Verdict = DeliveryOutcome::Verdict;

constexpr int narrowest = 2;
constexpr int widestForMail = 4;
constexpr int widestForWebhook = 48;
constexpr int sharedRoom = 128; // past this many at once, no channel goes beyond the narrowest window
constexpr Duration pollInterval = 500ms;
// Lets attempts end in groups, and leaves the database to the writes that people wait for.
constexpr Duration shortestTurn = 25ms;
constexpr Duration longestTurn = 150ms;
// For the claim's commit, and the result's.
constexpr Duration leaseMargin = 10s;

} // namespace

Dispatcher::Dispatcher(Database& database, const Channels& channels, Deliverer& deliverer,
                       const Settings& settings, QString nodeId, Logger& log)
    : m_database(database), m_channels(channels), m_deliverer(deliverer), m_settings(settings),
      m_nodeId(std::move(nodeId)), m_log(log) {}

Dispatcher::~Dispatcher() {
    stop();
}

void Dispatcher::start(OnGone onGone) {
    m_onGone = std::move(onGone);
    const std::scoped_lock lock(m_mutex);
    m_thread.emplace("outbox", [this] { return turn(); });
    m_running = true;
}

void Dispatcher::stop() {
    std::unique_lock lock(m_mutex);
    m_running = false;
    lock.unlock();
    m_thread.reset();

    lock.lock();
    m_endedOne.wait_for(lock, 5s, [this] { return std::ssize(m_ended) == m_inFlight; });
    lock.unlock();
    m_deliverer.stop();
    collectEnded();
    if (!m_unrecorded.empty()) (void)commit({});
    m_unrecorded.clear();
}

void Dispatcher::wake() {
    if (m_woken.exchange(true)) return;
    const std::scoped_lock lock(m_mutex);
    if (m_running) m_thread->wake();
}

Duration Dispatcher::turn() {
    const Stopwatch stopwatch;
    m_woken = false;
    collectEnded();
    const auto channels = m_channels.current();
    Duration wait = pollInterval;
    const QMap<QString, int> wanted = plan(*channels, wait);
    if (wanted.isEmpty() && m_unrecorded.empty()) return wait;

    const QDeadlineTimer inTime(leaseMargin / 2);
    const auto claims = commit(wanted);
    // A node that slept since its claim may have lost the lease. The rows come due again by themselves.
    if (claims && !inTime.hasExpired())
        for (const outbox::Claim& claim : *claims) launch(claim, *channels);
    if (claims)
        for (const QString& channel : std::exchange(m_gone, {}))
            if (const api::Webhook* webhook = channels->webhookOf(channel)) m_onGone(webhook->id);
    // A turn takes long when other writes are queued, and then rests longer, so that they go first.
    const auto took = stopwatch.elapsed();
    std::this_thread::sleep_for(std::clamp<std::chrono::nanoseconds>(5 * took, shortestTurn, longestTurn) -
                                took);
    return claims ? Duration::zero() : pollInterval;
}

void Dispatcher::collectEnded() {
    std::unique_lock lock(m_mutex);
    const std::vector<Ended> ended = std::exchange(m_ended, {});
    lock.unlock();

    const auto channels = m_channels.current();
    for (const auto& [claim, outcome] : ended) {
        const QString& channel = claim.message.channel;
        const bool delivered = outcome.verdict == Verdict::Delivered;
        const int widest = channel == outbox::mailChannel ? widestForMail : widestForWebhook;
        Lane& lane = m_lanes[channel];
        --lane.inFlight;
        --m_inFlight;
        lane.window = std::clamp(delivered ? lane.window + 1 : lane.window / 2, narrowest, widest);
        if (outcome.verdict == Verdict::Throttled)
            lane.restsUntil = QDeadlineTimer(std::clamp<Duration>(outcome.retryAfter, 1s, 10s));
        if (outcome.verdict == Verdict::Gone) m_gone.insert(channel);

        auto retryIn = outcome.nextAttemptIn(claim.claimedAt - claim.tryingSince, m_settings.retryBase);
        // Disabling a webhook spares the rows in flight, which would then wait for a turn that never comes.
        if (const api::Webhook* webhook = channels->webhookOf(channel);
            webhook != nullptr && !webhook->enabled)
            retryIn.reset();
        const auto failed = retryIn ? api::DeliveryState::Retrying : api::DeliveryState::Dead;
        m_unrecorded.push_back({claim, delivered ? api::DeliveryState::Delivered : failed,
                                retryIn.value_or(0ms), outcome.took, outcome.answer});
        // Not the answer, which can quote the payload.
        if (!delivered && !retryIn)
            m_log.warning("outbox.dead",
                          {{"id", QString::fromLatin1(claim.message.id)}, {"channel", channel}});
    }
}

QMap<QString, int> Dispatcher::plan(const Channels::Snapshot& channels, Duration& wait) {
    QMap<QString, int> wanted;
    int busy = m_inFlight;
    for (const api::Channel& channel : channels.all()) {
        if (channel.paused || !channel.enabled || m_gone.contains(channel.name)) continue;
        const Lane& lane = m_lanes[channel.name];
        const int room =
            std::max(narrowest - lane.inFlight, std::min(lane.window - lane.inFlight, sharedRoom - busy));
        if (room <= 0 || !lane.restsUntil.hasExpired()) continue;

        const auto dueIn =
            m_database.lookUp([&](Sql& sql) { return outbox::timeUntilDue(sql, channel.name); })
                .value_or(std::nullopt);
        if (dueIn > 0ms) wait = std::min(wait, *dueIn);
        if (!dueIn || *dueIn > 0ms) continue;
        wanted.insert(channel.name, room);
        busy += room;
    }
    return wanted;
}

Result<std::vector<outbox::Claim>> Dispatcher::commit(const QMap<QString, int>& wanted) {
    auto claims = m_database.write([&](Sql& sql) -> Result<std::vector<outbox::Claim>> {
        for (const outbox::Settlement& settlement : m_unrecorded)
            WAYPOST_CHECK(outbox::settle(sql, settlement, m_nodeId));
        std::vector<outbox::Claim> all;
        for (const auto& [channel, most] : wanted.asKeyValueRange()) {
            WAYPOST_TRY(auto some,
                        outbox::claim(sql, channel, most, m_settings.deliveryTimeout + leaseMargin));
            std::ranges::move(some, std::back_inserter(all));
        }
        return all;
    });
    if (claims) m_unrecorded.clear();
    return claims;
}

void Dispatcher::launch(const outbox::Claim& claim, const Channels::Snapshot& channels) {
    ++m_lanes[claim.message.channel].inFlight;
    ++m_inFlight;
    m_deliverer.deliver(claim.message, channels.webhookOf(claim.message.channel),
                        [this, claim](const DeliveryOutcome& outcome) {
                            {
                                const std::scoped_lock lock(m_mutex);
                                m_ended.push_back({claim, outcome});
                            }
                            m_endedOne.notify_one();
                            wake();
                        });
}

} // namespace waypost
