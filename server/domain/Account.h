#pragma once

#include <QStringList>

namespace waypost {

enum class Role : std::uint8_t { Admin, Member, Viewer };

inline QStringList namesOf(Role /*tag*/) {
    return {"admin", "member", "viewer"};
}

struct Account {
    qint64 id = 0;
    QString name;
    Role role = Role::Viewer;
};

} // namespace waypost
