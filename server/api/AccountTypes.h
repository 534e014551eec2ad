#pragma once

#include "server/api/Confirmation.h"
#include "server/api/Json.h"
#include "server/domain/Account.h"

namespace waypost::api {

struct Account {
    qint64 id = 0;
    QString name;
    Role role{};

    static void fields(auto& self, auto&& field) {
        field("id", self.id);
        field("name", self.name);
        field("role", self.role);
    }
};

struct CreateKey {
    std::optional<QString> name;

    static void fields(auto& self, auto&& field) { field("name", self.name); }
};

struct Key {
    qint64 id = 0;
    std::optional<QString> name;
    Time createdAt;
    std::optional<Time> revokedAt;
    Change<QString> key; // only in the answer that made it

    static void fields(auto& self, auto&& field) {
        field("id", self.id);
        field("name", self.name);
        field("created_at", self.createdAt);
        field("revoked_at", self.revokedAt);
        field("key", self.key);
    }
};

struct RevokedKey : Key {
    Confirmation confirmation;

    static void fields(auto& self, auto&& field) {
        Key::fields(self, field);
        Confirmation::fields(self.confirmation, field);
    }
};

} // namespace waypost::api
