#include "server/alerts/OutageSender.h"

#include "server/base/Secrets.h"
#include "server/cluster/Rank.h"

#include <QFile>

namespace waypost {

using namespace std::chrono_literals;

OutageSender::OutageSender(const Monitor& monitor, const Roster& roster, const Notifier& notifier,
                           const Channels& channels, Deliverer& deliverer, const Settings& settings,
                           const QString& dataDir, const Clock& clock)
    : m_monitor(monitor), m_roster(roster), m_notifier(notifier), m_channels(channels),
      m_deliverer(deliverer), m_settings(settings), m_clock(clock), m_memo(dataDir + "/outage.json") {
    if (QFile memo(m_memo); memo.open(QIODevice::ReadOnly))
        if (auto alert = api::fromJson<api::Alert>(memo.readAll(), api::UnknownFields::Skip))
            m_raised = *std::move(alert);
}

void OutageSender::step() {
    const Duration now = m_clock.uptime();
    const auto alerts = m_monitor.alerts();
    const auto down = std::ranges::find(alerts, QString(Monitor::databaseKey), &api::Alert::key);
    if (down != alerts.end()) {
        m_lastSeenDown = now;
        if (!m_raised && m_clock.now() - down->since >= m_settings.alertDelay + rankIn(m_roster) * 5min)
            compose(m_raised.emplace(*down), true);
    } else if (m_raised && now - m_lastSeenDown >= m_settings.alertDelay) {
        compose(*std::exchange(m_raised, std::nullopt), false);
    }

    std::unique_lock lock(m_backlog->mutex);
    std::vector<Unsent> due;
    for (const Unsent& unsent : std::exchange(m_backlog->unsent, {}))
        (unsent.due <= now ? due : m_backlog->unsent).push_back(unsent);
    lock.unlock();
    for (const Unsent& unsent : due) attempt(unsent);
}

void OutageSender::compose(const api::Alert& alert, bool raised) {
    if (QFile memo(m_memo); !raised)
        memo.remove();
    else if (memo.open(QIODevice::WriteOnly))
        memo.write(api::toJson(alert));
    const std::scoped_lock lock(m_backlog->mutex);
    for (Notifier::Message& message : m_notifier.aboutAlert(alert, raised, m_clock.now())) {
        message.id = "msg_0_" + randomBytes(10).toHex();
        message.createdAt = m_clock.now();
        m_backlog->unsent.push_back({message, m_clock.uptime(), Duration::zero()});
    }
}

void OutageSender::attempt(const Unsent& unsent) {
    const auto channels = m_channels.current();
    const QString& channel = unsent.message.channel;
    const api::Webhook* webhook = channels->webhookOf(channel);
    if (channel != storage::outbox::mailChannel && (webhook == nullptr || !webhook->enabled)) return;

    const auto keep = [unsent, backlog = m_backlog](Duration due) {
        const std::scoped_lock lock(backlog->mutex);
        backlog->unsent.push_back({unsent.message, unsent.firstAttempt, due});
    };
    if (channels->paused.contains(channel)) {
        keep(unsent.due);
        return;
    }
    m_deliverer.deliver(unsent.message, webhook,
                        [keep, first = unsent.firstAttempt, &clock = m_clock,
                         base = m_settings.retryBase](const DeliveryOutcome& outcome) {
                            if (const auto wait = outcome.nextAttemptIn(clock.uptime() - first, base))
                                keep(clock.uptime() + *wait);
                        });
}

} // namespace waypost
