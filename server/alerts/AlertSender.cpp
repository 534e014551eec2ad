#include "server/alerts/AlertSender.h"

#include "server/cluster/Rank.h"
#include "server/storage/AlertTable.h"

namespace waypost {

using namespace std::chrono_literals;
using namespace storage;

Result<void> AlertSender::reconcile() {
    // Forgotten whenever this can't look, since the alert may have come back meanwhile.
    const auto overSince = std::exchange(m_overSince, {});
    if (rankIn(m_roster) != 0 || !m_notifier.anyoneHearsOfAlerts()) return {};
    WAYPOST_TRY(const View view, m_observatory.view({1s}));
    if (view.scope.alone) return {};
    WAYPOST_TRY(const auto raised, m_database.lookUp(alerts::raised));
    const std::vector<api::Alert> current = alertsIn(view, m_settings);

    for (const api::Alert& alert : current)
        if (alert.key != Monitor::databaseKey && view.now - alert.since >= m_settings.alertDelay &&
            std::ranges::count(raised, alert.key, &api::Alert::key) == 0)
            WAYPOST_CHECK(send(alert, true));

    for (const api::Alert& alert : raised) {
        if (std::ranges::count(current, alert.key, &api::Alert::key) > 0) continue;
        const Duration since = m_overSince[alert.key] = overSince.value(alert.key, m_clock.uptime());
        // At least long enough for a node that has just started to have measured everything.
        if (m_clock.uptime() - since >= std::max<Duration>(m_settings.alertDelay, 2s))
            WAYPOST_CHECK(send(alert, false));
    }
    return {};
}

Result<void> AlertSender::send(const api::Alert& alert, bool raised) {
    auto sent = m_database.write([&](Sql& sql) -> Result<void> {
        WAYPOST_TRY(const auto known, alerts::raised(sql));
        if ((std::ranges::count(known, alert.key, &api::Alert::key) > 0) == raised) return {};
        for (const auto& message : m_notifier.aboutAlert(alert, raised, m_clock.now()))
            WAYPOST_CHECK(outbox::add(sql, message));
        return raised ? alerts::add(sql, alert) : alerts::remove(sql, alert.key);
    });
    m_notifier.committed();
    return sent;
}

} // namespace waypost
