#include "server/cache/Tracer.h"

#include "server/storage/LinkTable.h"

namespace waypost {
namespace {

api::TraceStep stepOf(api::Tier tier, const QString& name, const Result<std::optional<Resolution>>& held,
                      const Code& code, Time now) {
    api::TraceStep step{tier, name};
    if (!held) {
        step.holds = api::Holding::Unknown;
        step.error = held.error().detail;
    } else if (const std::optional<Resolution>& value = *held) {
        const Redirect* link = linkNamed(code, value->links);
        step.holds = link == nullptr ? api::Holding::Absence : api::Holding::Link;
        step.stamp = value->stamp.number;
        if (link == nullptr) return step;
        step.version = link->version;
        step.status = link->status(now);
    }
    return step;
}

} // namespace

api::TraceStep Tracer::local(const LinkName& name) const {
    const Code& code = name.code;
    const auto entry = cache.inspect(name.key());
    auto step = stepOf(api::Tier::Local, nodeId, entry ? std::optional(entry->value) : std::nullopt, code,
                       clock.now());
    if (entry) step.ttlMs = entry->freshFor.count();
    step.usable = entry && entry->usable;
    return step;
}

std::vector<api::TraceStep> Tracer::lower(const LinkName& name) const {
    const Code& code = name.code;
    const std::string key = name.key();
    const Time now = clock.now();
    std::vector<api::TraceStep> steps;

    if (redis != nullptr) {
        const auto found = redis->peek(key);
        auto& step =
            steps.emplace_back(stepOf(api::Tier::Redis, redis->redis().url().address(),
                                      found.map([](const auto& it) { return it.value; }), code, now));
        if (found && found->value) {
            step.ttlMs = found->timeLeft.count();
            step.usable = cache.trusts(key, *found->value);
        }
    }
    for (storage::Replica& replica : replicas) {
        const auto value = replica.read(key);
        steps.push_back(stepOf(api::Tier::Replica, replica.name(), value, code, now));
        steps.back().usable =
            value && replica.isInUse() && !value->links.empty() && cache.trusts(key, *value);
    }
    const auto value = primary.lookUp([&](storage::Sql& sql) { return storage::links::family(sql, key); })
                           .map(&storage::links::Family::resolution);
    steps.push_back(stepOf(api::Tier::Primary, primary.name(), value, code, now));
    steps.back().usable = value.has_value();
    return steps;
}

} // namespace waypost
