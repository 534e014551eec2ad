#include "server/analytics/ClickCounter.h"

#include "server/base/Address.h"
#include "server/base/Bytes.h"
#include "server/base/Secrets.h"
#include "server/domain/Host.h"

namespace waypost {
namespace {

using namespace std::chrono_literals;

// An address is not kept, since it may be the visitor's own.
std::string referrerName(const std::string& authority) {
    const auto host = Host::parse(toText(authority).section(u'@', -1).section(u':', 0, 0));
    if (!host || Address::parse(viewOf(host->identity))) return std::string(Tally::rest);
    return (host->identity.startsWith("www.") ? host->identity.mid(4) : host->identity).toStdString();
}

// Cloudflare says XX when it can't tell, and T1 for Tor.
std::string countryName(const std::string& header) {
    const QByteArray code = toBytes(header).toUpper();
    const bool isCode = code.size() == 2 && code != "XX" &&
                        std::ranges::all_of(code, [](char c) { return c >= 'A' && c <= 'Z'; });
    return isCode ? code.toStdString() : std::string();
}

// The name of the field of api::CountedApart, or null for a click.
const char* whyApart(VisitKind kind, const Agent& agent) {
    if (kind == VisitKind::Spent) return nullptr;
    if (kind == VisitKind::Head) return "heads";
    if (agent.kind == Agent::Kind::Preview) return "previews";
    if (agent.kind == Agent::Kind::Bot) return "bots";
    return kind == VisitKind::Prefetch ? "prefetches" : nullptr;
}

ClickSums::Traits traitsOfClick(const VisitorOf<std::string>& visitor, const Agent& agent) {
    ClickSums::Traits traits;
    const auto add = [&](char dimension, const std::string& name) {
        if (!name.empty()) traits.push_back(dimension + name);
    };
    add(Tally::browser, agent.browser);
    add(Tally::country, countryName(visitor.country));
    add(Tally::device, agent.device);
    if (!visitor.referrer.empty()) add(Tally::referrer, referrerName(visitor.referrer));
    add(Tally::system, agent.system);
    return traits;
}

} // namespace

ClickCounter::ClickCounter(ClickNotes& notes, storage::Database& database, QString nodeId, const Clock& clock,
                           Metrics& metrics, Logger& log)
    : m_notes(notes), m_database(database), m_nodeId(std::move(nodeId)), m_run(randomToken()), m_clock(clock),
      m_log(log), m_counted(metrics.counter(metric::clicks)),
      m_dropped(metrics.counter(metric::clicksDropped)) {
    m_summing.emplace("sum clicks", [this] { return sum(); });
    m_saving.emplace("save clicks", [this] { return save(); });
}

ClickCounter::~ClickCounter() {
    m_summing.reset();
    m_saving.reset();
    sum();
    queueWaiting();
    save();

    qint64 lost = 0;
    for (const auto& batch : m_batches)
        for (const auto& [link, count] : batch.counts) lost += count;
    if (lost > 0)
        m_log.error(
            "clicks.lost",
            {{"clicks", lost}, {"detail", "The database could not be written before the server stopped."}});
}

Duration ClickCounter::sum() {
    m_agents.allow(100ms);
    ClicksByLink visits;
    for (ClickNotes::Sheet& sheet : m_notes.take()) sumSheet(sheet, visits);
    if (!visits.empty()) m_topLinks.add(visits, m_clock.now());
    return 250ms;
}

void ClickCounter::sumSheet(ClickNotes::Sheet& sheet, ClicksByLink& visits) {
    struct Classified {
        quint32 traits;
        bool isClick;
        bool addsToTotal;
    };
    const std::scoped_lock lock(m_mutex);
    std::vector<Classified> visitors;
    for (const auto& visitor : sheet.visitors) {
        const Agent agent = m_agents.classify(visitor.agent);
        const char* apart = whyApart(visitor.kind, agent);
        const bool isClick = apart == nullptr;
        visitors.push_back({m_waiting.intern(isClick ? traitsOfClick(visitor, agent)
                                                     : ClickSums::Traits{Tally::apart + std::string(apart)}),
                            isClick, isClick && visitor.kind != VisitKind::Spent});
    }

    const Time now = m_clock.now();
    qint64 clicks = 0;
    for (ClickNotes::Note& note : sheet.notes) {
        const Classified& visitor = visitors[note.visitor];
        if (!m_waiting.add(note.linkId, now, visitor.traits, visitor.addsToTotal)) m_dropped.add();
        if (!visitor.isClick) continue;
        ++clicks;
        LinkClicks& link = visits[note.linkId];
        if (link.clicks++ == 0) link.name = std::move(note.name);
    }
    m_counted.add(clicks);
}

void ClickCounter::queueWaiting() {
    std::unique_lock lock(m_mutex);
    const ClickSums waiting = std::exchange(m_waiting, {});
    lock.unlock();
    for (storage::clicks::Batch& batch : waiting.batches()) {
        batch.nodeId = m_nodeId;
        batch.run = m_run;
        batch.number = ++m_lastNumber;
        m_batches.push_back(std::move(batch));
    }
}

// A quiet server saves twice a second, so that a click shows at once. A busy one waits longer and
// writes each link once for many clicks, while a crash still loses less than five seconds of them.
Duration ClickCounter::save() {
    const Stopwatch stopwatch;
    if (m_batches.empty()) queueWaiting();
    std::size_t links = 0;
    for (; !m_batches.empty(); m_batches.pop_front()) {
        if (!m_database.write(
                [this](storage::Sql& sql) { return storage::clicks::add(sql, m_batches.front()); }))
            return 1s;
        links += m_batches.front().counts.size();
    }
    // A click may wait for this save's rest, the pause, and the whole of the next save.
    const auto took = std::chrono::ceil<Duration>(stopwatch.elapsed());
    return links < 500 ? 500ms : std::clamp<Duration>(4500ms - (2 * took), 500ms, 3500ms);
}

} // namespace waypost
