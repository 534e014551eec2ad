#pragma once

#include "server/api/Confirmation.h"
#include "server/domain/Account.h"

namespace waypost::api {

struct Account {
    qint64 id = 0;
    QString name;
    Role role{};
    std::optional<QString> email;
    bool disabled = false;
    bool mailOnCreate = false;
    bool mailOnExpiry = false;
    bool mailOnAlert = false; // counts only for an admin
    Time createdAt;

    static Account from(const waypost::Account& it) {
        return {it.id,           it.name,
                it.role,         it.email.isEmpty() ? std::nullopt : std::optional(it.email),
                it.isDisabled,   it.mailOnCreate,
                it.mailOnExpiry, it.mailOnAlert,
                it.createdAt};
    }

    static void fields(auto& self, auto&& field) {
        field("id", self.id);
        field("name", self.name);
        field("role", self.role);
        field("email", self.email);
        field("disabled", self.disabled);
        field("mail_on_create", self.mailOnCreate);
        field("mail_on_expiry", self.mailOnExpiry);
        field("mail_on_alert", self.mailOnAlert);
        field("created_at", self.createdAt);
    }
};

struct CreateAccount {
    std::optional<QString> name;
    std::optional<QString> email;
    std::optional<Role> role; // member by default

    static void fields(auto& self, auto&& field) {
        field("name", self.name);
        field("email", self.email);
        field("role", self.role);
    }
};

// A field that is left out stays as it is.
struct EditAccount {
    std::optional<QString> name;
    Change<QString> email;
    std::optional<Role> role;
    std::optional<bool> disabled;
    std::optional<bool> mailOnCreate;
    std::optional<bool> mailOnExpiry;
    std::optional<bool> mailOnAlert;

    static void fields(auto& self, auto&& field) {
        field("name", self.name);
        field("email", self.email);
        field("role", self.role);
        field("disabled", self.disabled);
        field("mail_on_create", self.mailOnCreate);
        field("mail_on_expiry", self.mailOnExpiry);
        field("mail_on_alert", self.mailOnAlert);
    }
};

struct ChangedAccount : Account {
    Confirmation confirmation;

    static void fields(auto& self, auto&& field) {
        Account::fields(self, field);
        Confirmation::fields(self.confirmation, field);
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
    std::optional<Time> lastUsedAt; // on another node, up to a minute behind
    Change<QString> key;            // only in the answer that made it

    static void fields(auto& self, auto&& field) {
        field("id", self.id);
        field("name", self.name);
        field("created_at", self.createdAt);
        field("revoked_at", self.revokedAt);
        field("last_used_at", self.lastUsedAt);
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
