#pragma once

#include "server/api/LinkTypes.h"
#include "server/cluster/Announcer.h"
#include "server/links/CodeGenerator.h"

namespace waypost {

// Takes in links that were made elsewhere, as they were. It is not limited, notifies no one, warms no
// cache, and never changes a link that exists.
//
// A batch may be sent again. An item with a code is there already if that code leads to its destination.
// One without is known by a hash of the item, which its link keeps.
struct LinkImporter {
    struct Imported {
        Link link;
        bool isNew = true;
    };
    using Outcomes = std::vector<Result<Imported>>;

    storage::Database& database;
    CodeGenerator& codes;
    Announcer& announcer;
    const Site& site;
    const Clock& clock;

    // One commit for all, or none in a dry run. An item that is refused fails alone.
    [[nodiscard]] Result<Outcomes> import(const Account& actor, const std::vector<QJsonValue>& items,
                                          bool dryRun) const;
};

} // namespace waypost
