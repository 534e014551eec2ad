#pragma once

#include "server/api/Json.h"

namespace waypost::api {

// How far a committed change has got.
struct Confirmation {
    bool confirmed = false; // every node has it, so no later request sees things as they were
    std::vector<QString> unconfirmedNodes;
    int nodeCount = 0;   // the unconfirmed ones too
    double waitedMs = 0; // from the commit to this answer

    static void fields(auto& self, auto&& field) {
        field("confirmed", self.confirmed);
        field("unconfirmed_nodes", self.unconfirmedNodes);
        field("node_count", self.nodeCount);
        field("waited_ms", self.waitedMs);
    }
};

} // namespace waypost::api
