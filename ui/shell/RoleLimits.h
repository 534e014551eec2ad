#pragma once

#include "server/domain/Account.h"

#include <QCoreApplication>

namespace waypost::ui {

class Panel;

// What a role may not do, as docs/teams.md has it. The server enforces it; this says so beforehand.
class RoleLimits {
    Q_DECLARE_TR_FUNCTIONS(RoleLimits)

public:
    // Why the role can't open the panel. Empty if it can.
    static QString against(const Panel& panel, Role role);
    // Disables the panel's actions that the role may not take, each with the reason.
    static void apply(Panel& panel, Role role);
};

} // namespace waypost::ui
