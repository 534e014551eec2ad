#include "server/ops/Actions.h"

#include "server/storage/AuditTable.h"

namespace waypost {

using namespace storage;

api::Trace Actions::trace(const LinkName& name) const {
    api::Trace trace{QString::fromStdString(name.text()), {tracer.local(name)}};
    // Each node writes its answer as it records that it has read the question.
    const Answer asked =
        roster.liveCount() > 1 ? announcer.commit(changes::Kind::Trace, name.text()) : fail(Error{});
    const auto nodes = asked ? roster.read() : fail(Error{});
    for (const nodes::Node& node : nodes ? *nodes : roster.lastRead()) {
        if (node.id == roster.ownId()) continue;
        const auto answer = api::fromJson<api::Trace>(node.trace, api::UnknownFields::Skip);
        const bool hasRead = nodes && std::ranges::count(asked->unconfirmedNodes, node.id) == 0;
        if (hasRead && answer && answer->code == trace.code && !answer->items.empty())
            trace.items.push_back(answer->items.front());
        else
            trace.items.push_back({.tier = api::Tier::Local,
                                   .name = node.id,
                                   .holds = api::Holding::Unknown,
                                   .error = "The node did not answer."});
    }
    std::ranges::move(tracer.lower(name), std::back_inserter(trace.items));
    return trace;
}

// The new floor also makes what Redis holds count for nothing.
Actions::Answer Actions::evict(const Account& actor, const LinkName& name) const {
    return announcer.commit(changes::Kind::Link, name.key(), [&](Sql& sql) {
        return audit::record(sql, actor, clock.now(), "cache.evicted", QString::fromStdString(name.text()));
    });
}

Actions::Answer Actions::flush(const Account& actor, const api::Flush& request) const {
    if (request.node) WAYPOST_CHECK(requireNode(*request.node));
    const bool onlyLocal = request.keepRedis || request.node;
    auto answer =
        announcer.commit(onlyLocal ? changes::Kind::FlushLocal : changes::Kind::Flush,
                         request.node.value_or(QString()).toStdString(), [&](Sql& sql) {
                             return audit::record(sql, actor, clock.now(), "cache.flushed",
                                                  request.node.value_or(onlyLocal ? QString("local caches")
                                                                                  : QString("all caches")));
                         });
    if (answer) log.info("cache.flushed", {{"node", api::encode(request.node)}, {"only_local", onlyLocal}});
    return answer;
}

Actions::Answer Actions::resetBucket(const Account& actor, const api::ResetBucket& request) const {
    // Wrong passwords are counted for an address and, after a space, a link.
    const QString link = request.key.trimmed().section(u' ', 1);
    WAYPOST_TRY(const QString caller, Caller::parseKey(request.key.trimmed().section(u' ', 0, 0)));
    if (const auto range = AddressRange::parse(caller);
        range && range->bits != AddressRange::ofSubscriber(range->first).bits)
        return fail(ErrorKind::Invalid, "invalid_caller",
                    "A bucket belongs to one IPv4 address or one IPv6 /64, so " + caller +
                        " has none. To let a range through, exempt it.",
                    "key");
    std::vector<limiting::BucketName> buckets;
    for (const api::Policy policy : {api::Policy::Create, api::Policy::Miss, api::Policy::Auth})
        if (request.policy.value_or(policy) == policy)
            buckets.push_back({policy, link.isEmpty() ? caller : caller + u' ' + link});
    for (const auto& bucket : buckets) WAYPOST_CHECK(limiter.resetShared(bucket));

    const auto transaction = [&](Sql& sql) -> Result<std::vector<changes::Change>> {
        WAYPOST_CHECK(audit::record(sql, actor, clock.now(), "limit.reset", forAudit(caller),
                                    api::changesBetween({}, api::encode(request), {"policy"})));
        std::vector<changes::Change> logged;
        for (const auto& bucket : buckets) {
            WAYPOST_TRY(logged.emplace_back(),
                        changes::append(sql, changes::Kind::Reset, std::to_string(bucket.id()), clock.now()));
        }
        return logged;
    };
    WAYPOST_TRY(const auto logged, database.write(transaction));
    api::Confirmation confirmation = announcer.announce(logged);
    // There are few enough addresses to find one from its bucket's id.
    WAYPOST_CHECK(database.write([&](Sql& sql) -> Result<void> {
        for (const changes::Change& change : logged) WAYPOST_CHECK(changes::blankSubject(sql, change));
        return {};
    }));
    return confirmation;
}

Actions::Answer Actions::setRule(const Account& actor, const api::SetCallerRule& request) const {
    WAYPOST_TRY(const QString caller, Caller::parseKey(request.key));
    if (!request.action)
        return fail(ErrorKind::Invalid, "missing_field", "A rule needs \"action\": block or exempt.",
                    "action");
    if (caller.startsWith("account:"))
        WAYPOST_CHECK(database.lookUp(
            [&](Sql& sql) { return accounts::find(sql, caller.section(u':', 1).toLongLong()); }));
    controls::Control rule{controls::Kind::CallerRule, caller, nameOf(*request.action)};
    if (request.duration) {
        const auto duration = parseDuration(*request.duration);
        if (!duration || *duration <= Duration::zero() || *duration > std::chrono::years(100))
            return fail(ErrorKind::Invalid, "invalid_duration",
                        "A rule's duration reads like 15m, 1h or 7d. Leave it out for a rule that stays.",
                        "duration");
        rule.expiresAt = clock.now() + *duration;
    }
    if (limiter.rules().all(clock.now()).size() >= CallerRules::maxCount)
        return fail(
            ErrorKind::Conflict, "too_many_rules",
            QString("There are %1 rules already. Remove some, or use ranges.").arg(CallerRules::maxCount));
    return orders.set(actor, "limit.rule_set", rule, true);
}

Actions::Answer Actions::removeRule(const Account& actor, const QString& key) const {
    WAYPOST_TRY(const QString caller, Caller::parseKey(key));
    const auto rules = limiter.rules().all(clock.now());
    // As the list shows it, or else as a rule for it would be stored.
    for (const QString& target : {key.trimmed(), caller})
        if (std::ranges::count(rules, target, &api::CallerRule::key) > 0)
            return orders.set(actor, "limit.rule_removed", {controls::Kind::CallerRule, target}, false);
    return fail(ErrorKind::NotFound, "rule_not_found", "There is no rule for " + caller + u'.', "key");
}

Actions::Answer Actions::takeReplicaOut(const Account& actor, const QString& name, bool out) const {
    if (std::ranges::count(replicas, name, &Replica::name) == 0)
        return fail(ErrorKind::NotFound, "replica_not_found",
                    "There is no replica \"" + name.left(100) + "\".");
    const QString action = out ? QString("replica.taken_out") : QString("replica.put_back");
    auto answer = orders.set(actor, action, {controls::Kind::ReplicaOut, name}, out);
    if (answer) log.info(action, {{"replica", name}});
    return answer;
}

Actions::Answer Actions::drainNode(const Account& actor, const QString& id, bool drained) const {
    WAYPOST_CHECK(requireNode(id));
    const QString action = drained ? QString("node.drained") : QString("node.resumed");
    auto answer = orders.set(actor, action, {controls::Kind::NodeDrained, id}, drained);
    if (answer) log.info(action, {{"node", id}});
    return answer;
}

Result<api::Empty> Actions::forgetNode(const Account& actor, const QString& id) const {
    WAYPOST_CHECK(requireNode(id));
    const auto forget = [&](Sql& sql) -> Result<bool> {
        WAYPOST_TRY(const bool found, nodes::forget(sql, id));
        if (found) WAYPOST_CHECK(audit::record(sql, actor, clock.now(), "node.forgotten", id));
        return found;
    };
    WAYPOST_TRY(const bool forgotten, id == roster.ownId() ? Result<bool>(false) : database.write(forget));
    if (!forgotten)
        return fail(ErrorKind::Conflict, "node_alive",
                    "The node \"" + id + "\" holds a lease, so it is alive, or was a few seconds ago.");
    log.info("node.forgotten", {{"node", id}});
    return {};
}

Result<void> Actions::requireNode(const QString& id) const {
    WAYPOST_TRY(const auto nodes, roster.read());
    if (id == roster.ownId() || std::ranges::count(nodes, id, &nodes::Node::id) > 0) return {};
    return fail(ErrorKind::NotFound, "node_not_found", "There is no node \"" + id.left(100) + "\".");
}

} // namespace waypost
