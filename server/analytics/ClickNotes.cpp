#include "server/analytics/ClickNotes.h"

#include <xxhash.h>

namespace waypost {

void ClickNotes::note(const Redirect& link, const std::string& domain, const Visitor& visitor) {
    const Visitor cut{visitor.kind, visitor.agent.substr(0, 256), visitor.referrer.substr(0, 100),
                      visitor.country.substr(0, 3)};
    auto hash = static_cast<quint64>(cut.kind);
    for (const std::string_view part : {cut.agent, cut.referrer, cut.country})
        hash = XXH3_64bits_withSeed(part.data(), part.size(), hash);

    Stripe& stripe = m_stripes[threadStripe()];
    const std::scoped_lock lock(stripe.mutex);
    const auto [known, isNew] =
        stripe.visitorsByHash.try_emplace(hash, static_cast<quint32>(stripe.sheet.visitors.size()));
    if (isNew)
        stripe.sheet.visitors.push_back(
            {cut.kind, std::string(cut.agent), std::string(cut.referrer), std::string(cut.country)});
    stripe.sheet.notes.push_back({link.linkId, known->second, LinkName{link.code, domain}.text()});
}

std::vector<ClickNotes::Sheet> ClickNotes::take() {
    std::vector<Sheet> sheets;
    for (Stripe& stripe : m_stripes) {
        const std::scoped_lock lock(stripe.mutex);
        if (stripe.sheet.notes.empty()) continue;
        sheets.push_back(std::exchange(stripe.sheet, {}));
        stripe.sheet.notes.reserve(sheets.back().notes.size());
        stripe.visitorsByHash.clear();
    }
    return sheets;
}

} // namespace waypost
