#pragma once

#include "app/ctl/PasswordOptions.h"
#include "server/api/LinkTypes.h"
#include "server/domain/Campaign.h"

namespace waypost::ctl {

// With commas between.
Result<api::Tags> tagsIn(const QString& typed);

// What both create and edit can set.
struct LinkOptions {
    std::optional<QString> title;
    std::optional<QString> tags;
    std::optional<QString> expiry;
    std::optional<int> maxClicks;
    PasswordOptions password;
    std::optional<int> redirectStatus;
    bool forwardQuery = false;
    bool strict = false;
    Campaign campaign;

    void declare(const Syntax& syntax);

    [[nodiscard]] Result<std::optional<api::Tags>> parsedTags() const;
    [[nodiscard]] bool hasCampaign() const;
    // A destination that was typed, with its scheme and the UTM parameters.
    [[nodiscard]] QString destination(const QString& typed) const;
};

} // namespace waypost::ctl
