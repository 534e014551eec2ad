#include "server/limiter/CallerRules.h"

#include <mutex>

namespace waypost {
namespace {

bool holds(const api::CallerRule& rule, Time now) {
    return !rule.expiresAt || *rule.expiresAt > now;
}

} // namespace

void CallerRules::replace(const std::vector<api::CallerRule>& rules) {
    const std::scoped_lock lock(m_mutex);
    m_byKey.clear();
    m_byPrefixLength.clear();
    bool blocksAnyAddress = false;
    for (const api::CallerRule& rule : rules) {
        const api::CallerRule& kept = m_byKey[rule.key] = rule;
        const auto range = AddressRange::parse(rule.key);
        if (!range) continue;
        m_byPrefixLength[range->bits][range->first] = &kept;
        blocksAnyAddress = blocksAnyAddress || rule.action == api::RuleAction::Block;
    }
    m_blocksAnyAddress = blocksAnyAddress;
}

std::optional<api::CallerRule> CallerRules::ruleFor(const Address& address, Time now) const {
    const std::shared_lock lock(m_mutex);
    for (const auto& [bits, ranges] : m_byPrefixLength)
        if (const auto found = ranges.find(address.firstBits(bits));
            found != ranges.end() && holds(*found->second, now))
            return *found->second;
    return std::nullopt;
}

std::optional<api::CallerRule> CallerRules::ruleFor(const Caller& caller, Time now) const {
    if (caller.address) return ruleFor(*caller.address, now);
    const std::shared_lock lock(m_mutex);
    const auto found = m_byKey.find(caller.key);
    return found != m_byKey.end() && holds(found->second, now) ? std::optional(found->second) : std::nullopt;
}

std::vector<api::CallerRule> CallerRules::all(Time now) const {
    const std::shared_lock lock(m_mutex);
    std::vector<api::CallerRule> rules;
    for (const auto& [key, rule] : m_byKey)
        if (holds(rule, now)) rules.push_back(rule);
    return rules;
}

} // namespace waypost
