#pragma once

#include "server/api/Json.h"

namespace waypost::api {

enum class BackupKind : std::uint8_t { Scheduled, Manual, Migration };

inline QStringList namesOf(BackupKind /*tag*/) {
    return {"scheduled", "manual", "migration"};
}

// A file in the data folder's "backups".
struct Backup {
    static constexpr qint64 pieceBytes = 8 << 20; // of a download

    QString name;
    BackupKind kind{};
    Time createdAt;
    qint64 bytes = 0;

    static void fields(auto& self, auto&& field) {
        field("name", self.name);
        field("kind", self.kind);
        field("created_at", self.createdAt);
        field("bytes", self.bytes);
    }
};

struct BackupStatus {
    std::optional<Backup> last;
    std::optional<Time> nextAt;   // null if backup.interval is off
    std::optional<QString> error; // why the latest attempt failed

    static void fields(auto& self, auto&& field) {
        field("last", self.last);
        field("next_at", self.nextAt);
        field("error", self.error);
    }
};

} // namespace waypost::api
