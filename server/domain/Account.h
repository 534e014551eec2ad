#pragma once

#include "server/base/Names.h"
#include "server/base/Time.h"

namespace waypost {

enum class Role : std::uint8_t { Admin, Member, Viewer };

inline QStringList namesOf(Role /*tag*/) {
    return {"admin", "member", "viewer"};
}

struct Account {
    static constexpr int maxNameLength = 100;

    qint64 id = 0;
    QString name;
    Role role = Role::Viewer;
    QString email; // may be empty
    bool isDisabled = false;
    bool mailOnCreate = true;
    bool mailOnExpiry = true;
    bool mailOnAlert = true; // counts only for an admin
    Time createdAt;
};

// Who the audit trail names for what the server does by itself.
inline Account serverAccount() {
    return {0, "Waypost", Role::Admin};
}

} // namespace waypost
