#pragma once

#include "server/api/LimiterTypes.h"
#include "server/limiter/Caller.h"

#include <map>
#include <shared_mutex>

namespace waypost {

// The callers whom an operator has blocked or exempted. Safe from any thread.
class CallerRules {
public:
    static constexpr std::size_t maxCount = 10'000;

    void replace(const std::vector<api::CallerRule>& rules);

    // Cheap enough for every redirect.
    [[nodiscard]] bool blocksAnyAddress() const { return m_blocksAnyAddress.load(std::memory_order_relaxed); }
    // The narrowest that covers it, and has not expired.
    [[nodiscard]] std::optional<api::CallerRule> ruleFor(const Address& address, Time now) const;
    [[nodiscard]] std::optional<api::CallerRule> ruleFor(const Caller& caller, Time now) const;
    [[nodiscard]] std::vector<api::CallerRule> all(Time now) const;

private:
    mutable std::shared_mutex m_mutex;
    std::map<QString, api::CallerRule> m_byKey;
    std::map<int, std::map<Address, const api::CallerRule*>, std::greater<>> m_byPrefixLength;
    std::atomic<bool> m_blocksAnyAddress = false;
};

} // namespace waypost
