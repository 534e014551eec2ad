#pragma once

#include "server/api/OpsTypes.h"

#include <QCoreApplication>

namespace waypost::ui {

// The console's words for an alert.
class AlertText {
    Q_DECLARE_TR_FUNCTIONS(AlertText)

public:
    static QString title(const api::Alert& alert) {
        return alert.title.left(1).toUpper() + alert.title.mid(1);
    }

    static QString opening(api::Panel panel) {
        switch (panel) {
        case api::Panel::Overview: return tr("Open Overview");
        case api::Panel::Cache: return tr("Open Cache");
        case api::Panel::Limiter: return tr("Open Limiter");
        case api::Panel::Replication: return tr("Open Replication");
        case api::Panel::Outbox: return tr("Open Outbox");
        }
        return {};
    }
};

} // namespace waypost::ui
