#include "server/analytics/ClickCounter.h"

#include "server/analytics/Agents.h"
#include "server/base/Secrets.h"

#include <algorithm>

namespace waypost {

using namespace std::chrono_literals;

ClickCounter::ClickCounter(ClickNotes& notes, storage::Database& database, QString nodeId, const Clock& clock,
                           Metrics& metrics, Logger& log)
    : m_notes(notes), m_database(database), m_clock(clock), m_log(log),
      m_counted(metrics.counter(metric::clicks)), m_dropped(metrics.counter(metric::clicksDropped)),
      m_batch{std::move(nodeId), randomToken()} {
    m_summing.emplace("sum clicks", [this] { return sum(); });
    m_saving.emplace("save clicks", [this] { return save(); });
}

ClickCounter::~ClickCounter() {
    m_summing.reset();
    m_saving.reset();
    sum();
    // Twice, since the first may only finish a batch that had failed.
    save();
    if (m_batch.counts.empty()) save();

    qint64 lost = 0;
    for (const auto& [link, count] : m_batch.counts) lost += count;
    for (const auto& [link, count] : m_waiting) lost += count;
    if (lost > 0)
        m_log.error(
            "clicks.lost",
            {{"clicks", lost}, {"detail", "The database could not be written before the server stopped."}});
}

Duration ClickCounter::sum() {
    constexpr Duration pause = 250ms;
    ClicksByLink visits;
    for (ClickNotes::Sheet& sheet : m_notes.take()) {
        std::vector<bool> bots;
        bots.reserve(sheet.agents.size());
        for (const std::string& agent : sheet.agents) bots.push_back(isBot(agent));
        for (ClickNotes::Note& note : sheet.notes) {
            if (bots[note.agent]) continue;
            LinkClicks& link = visits[note.linkId];
            if (link.clicks++ == 0) link.code = std::move(note.code);
        }
    }
    if (visits.empty()) return pause;
    m_topLinks.add(visits, m_clock.now());

    const std::scoped_lock lock(m_mutex);
    for (const auto& [id, link] : visits) {
        m_counted.add(link.clicks);
        if (m_waiting.size() < maxWaitingLinks || m_waiting.contains(id))
            m_waiting[id] += link.clicks;
        else
            m_dropped.add(link.clicks);
    }
    return pause;
}

// A quiet server saves twice a second, so that a click shows at once. A busy one waits longer and
// writes each link once for many clicks, while a crash still loses less than five seconds of them.
Duration ClickCounter::save() {
    if (m_batch.counts.empty()) {
        std::unique_lock lock(m_mutex);
        const auto waiting = std::exchange(m_waiting, {});
        lock.unlock();
        if (waiting.empty()) return 500ms;
        m_batch.counts.assign(waiting.begin(), waiting.end());
        std::ranges::sort(m_batch.counts);
        ++m_batch.number;
    }
    if (!m_database.write([this](storage::Sql& sql) { return storage::clicks::add(sql, m_batch); }))
        return 1s;
    return std::exchange(m_batch.counts, {}).size() < 500 ? 500ms : 3500ms;
}

} // namespace waypost
