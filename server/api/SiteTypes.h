#pragma once

#include "server/api/Json.h"

namespace waypost::api {

// A host name under which short links are served, with codes of its own.
struct Domain {
    QString host;
    bool isDefault = false;             // base_url's host, which also answers for every unknown one
    std::optional<QString> rootUrl;     // where "/" leads
    std::optional<QString> notFoundUrl; // where unknown codes lead

    static void fields(auto& self, auto&& field) {
        field("host", self.host);
        field("is_default", self.isDefault);
        field("root_url", self.rootUrl);
        field("not_found_url", self.notFoundUrl);
    }
};

struct EditDomain {
    Change<QString> rootUrl;
    Change<QString> notFoundUrl;

    static void fields(auto& self, auto&& field) {
        field("root_url", self.rootUrl);
        field("not_found_url", self.notFoundUrl);
    }
};

struct CreateDomain : EditDomain {
    QString host;

    static void fields(auto& self, auto&& field) {
        EditDomain::fields(self, field);
        field("host", self.host);
    }
};

// No link may be made to it, or to its subdomains.
struct BlockedHost {
    QString host;

    static void fields(auto& self, auto&& field) { field("host", self.host); }
};

} // namespace waypost::api
