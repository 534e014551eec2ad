#include "server/cluster/ChangeApplier.h"

#include "server/base/Bytes.h"
#include "server/storage/ControlTable.h"
#include "server/storage/DomainTable.h"

namespace waypost {

using namespace storage;

Result<void> ChangeApplier::apply(std::span<const changes::Change> changes) {
    using enum changes::Kind;
    bool controlsChanged = false;
    for (const auto& [kind, subject, position] : changes) {
        switch (kind) {
        case Link: m_targets.cache.invalidate(subject, position); break;
        case Flush: WAYPOST_CHECK(startAfresh(position)); break;
        case FlushLocal:
            if (subject.empty() || toText(subject) == m_targets.nodeId) m_targets.cache.clear();
            break;
        case Keys: m_targets.authenticator.forgetKeys(); [[fallthrough]]; // which reads them again
        case Controls: controlsChanged = true; break;
        case Reset: m_targets.limiter.resetLocally(toBytes(subject).toULongLong()); break;
        case Trace: trace(LinkName::trusted(subject)); break;
        case Absences: m_targets.cache.doubtAbsences(position); break;
        }
    }
    return controlsChanged ? loadControls() : Result<void>();
}

Result<void> ChangeApplier::startAfresh(Position position) {
    m_targets.cache.restartAt(position);
    m_targets.authenticator.forgetKeys();
    return loadControls();
}

Result<void> ChangeApplier::loadControls() {
    // Over the read too, or an older one could be put in place last.
    const std::scoped_lock lock(m_controlsMutex);
    WAYPOST_CHECK(m_targets.authenticator.loadKeys());
    WAYPOST_TRY(const auto orders,
                m_database.lookUp([&](Sql& sql) { return controls::all(sql, m_clock.now()); }));
    const auto has = [&](controls::Kind kind, const QString& target) {
        return std::ranges::any_of(
            orders, [&](const auto& order) { return order.kind == kind && order.target == target; });
    };
    m_targets.drained = has(controls::Kind::NodeDrained, m_targets.nodeId);
    for (Replica& replica : m_targets.replicas)
        replica.setTakenOut(has(controls::Kind::ReplicaOut, replica.name()));

    std::vector<api::CallerRule> rules;
    for (const controls::Control& order : orders)
        if (const auto action = fromName<api::RuleAction>(order.value);
            action && order.kind == controls::Kind::CallerRule)
            rules.push_back({order.target, *action, order.expiresAt});
    m_targets.limiter.rules().replace(rules);
    return m_database.lookUp([&](Sql& sql) -> Result<void> {
        WAYPOST_TRY(const auto domains, domains::all(sql));
        m_targets.site.replace(domains, orders);
        return m_targets.channels.load(sql, orders);
    });
}

void ChangeApplier::trace(const LinkName& name) {
    const QByteArray answer = api::toJson(api::Trace{toText(name.text()), {m_tracer.local(name)}});
    const std::scoped_lock lock(m_traceMutex);
    m_lastTrace = answer;
}

QByteArray ChangeApplier::lastTrace() const {
    const std::scoped_lock lock(m_traceMutex);
    return m_lastTrace;
}

} // namespace waypost
