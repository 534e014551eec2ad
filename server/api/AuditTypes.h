#pragma once

#include "server/api/Json.h"

namespace waypost::api {

struct FieldChange {
    QJsonValue from;
    QJsonValue to;

    static void fields(auto& self, auto&& field) {
        field("from", self.from);
        field("to", self.to);
    }
};

using FieldChanges = QMap<QString, FieldChange>;

// Of the fields named. What is made has no `before`, and what is removed no `after`.
FieldChanges changesBetween(const QJsonValue& before, const QJsonValue& after, const QStringList& fields);

struct AuditEntry {
    Time at;
    QString actor;
    qint64 actorId = 0; // 0 for the server itself
    QString action;     // such as link.revoked or account.created
    QString target;     // a link's code, an account's name, a channel, and so on
    qint64 version = 0; // of a link; else 0
    FieldChanges changes;

    static void fields(auto& self, auto&& field) {
        field("at", self.at);
        field("actor", self.actor);
        field("actor_id", self.actorId);
        field("action", self.action);
        field("target", self.target);
        field("version", self.version);
        field("changes", self.changes);
    }
};

struct AuditQuery {
    QString text;   // in the actor, action, target or changes
    QString action; // whole, or what comes before the dot
    std::optional<qint64> actorId;
    int limit = Page<AuditEntry>::defaultSize;
    QString cursor;
};

} // namespace waypost::api
