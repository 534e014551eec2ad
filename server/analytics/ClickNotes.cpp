#include "server/analytics/ClickNotes.h"

#include <xxhash.h>

namespace waypost {

void ClickNotes::note(const Redirect& link, std::string_view userAgent) {
    constexpr std::size_t longestAgent = 256;
    userAgent = userAgent.substr(0, longestAgent);
    const quint64 hash = XXH3_64bits(userAgent.data(), userAgent.size());

    Stripe& stripe = m_stripes[threadStripe()];
    const std::scoped_lock lock(stripe.mutex);
    const auto [agent, isNew] =
        stripe.agentsByHash.try_emplace(hash, static_cast<quint32>(stripe.sheet.agents.size()));
    if (isNew) stripe.sheet.agents.emplace_back(userAgent);
    stripe.sheet.notes.push_back({link.linkId, agent->second, link.code});
}

std::vector<ClickNotes::Sheet> ClickNotes::take() {
    std::vector<Sheet> sheets;
    for (Stripe& stripe : m_stripes) {
        const std::scoped_lock lock(stripe.mutex);
        if (stripe.sheet.notes.empty()) continue;
        sheets.push_back(std::exchange(stripe.sheet, {}));
        stripe.sheet.notes.reserve(sheets.back().notes.size());
        stripe.agentsByHash.clear();
    }
    return sheets;
}

} // namespace waypost
