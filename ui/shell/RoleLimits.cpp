#include "ui/shell/RoleLimits.h"

#include "ui/kit/EmptyState.h"
#include "ui/kit/Refusal.h"
#include "ui/panels/ReportPanel.h"
#include "ui/panels/links/CreateBox.h"

namespace waypost::ui {

QString RoleLimits::against(const Panel& panel, Role role) {
    if (role != Role::Admin && panel.objectName() == "audit")
        return tr("Only an admin can read the audit trail.");
    if (role == Role::Member && dynamic_cast<const ReportPanel*>(&panel) != nullptr)
        return tr("A member can't read the operations reports. Admins and viewers can.");
    return {};
}

void RoleLimits::apply(Panel& panel, Role role) {
    if (role == Role::Admin) return;
    if (const QString reason = against(panel, role); !reason.isEmpty()) {
        for (QAction* action : panel.actions()) refuse(action, reason);
        return;
    }

    const QString readsOnly = tr("A viewer can't change anything.");
    const QString adminsOnly = tr("Only an admin can do this.");
    if (dynamic_cast<const ReportPanel*>(&panel) != nullptr) {
        // All of them change something, except the trace.
        for (QAction* action : panel.actions())
            if (action->objectName() != "traceCode") refuse(action, adminsOnly);
        for (QWidget* evict : panel.findChildren<QWidget*>("evictButton")) refuse(evict, adminsOnly);
        // An empty table offers to add a link or a webhook.
        for (const EmptyState* empty : panel.findChildren<EmptyState*>())
            refuse(empty->findChild<QPushButton*>(), readsOnly);
        return;
    }

    const auto refuseAll = [&panel](const QStringList& names, const QString& reason) {
        for (QAction* action : panel.actions())
            if (names.contains(action->objectName())) refuse(action, reason);
    };
    refuseAll({"importLinks", "shortDomains", "blockHosts", "addAccount", "disableAccount", "enableAccount"},
              adminsOnly);
    if (role == Role::Member) {
        refuseAll({"traceLink"}, tr("A member can't look into the caches."));
        return;
    }
    refuseAll({"newLink", "edit", "tag", "revoke", "restore", "erase", "editAccount", "makeKey", "revokeKey"},
              readsOnly);
    for (CreateBox* box : panel.findChildren<CreateBox*>()) refuse(box, readsOnly);
}

} // namespace waypost::ui
