#pragma once

#include "server/api/ReplicationTypes.h"
#include "ui/kit/RowModel.h"

#include <QCoreApplication>

namespace waypost::ui {

// The console's words for replicas and nodes.
class ReplicationText {
    Q_DECLARE_TR_FUNCTIONS(ReplicationText)

public:
    // Both as pills.
    static Cell state(const api::ReplicaReport& replica);
    static Cell state(const api::NodeReport& node);
    static QString place(const api::NodeReport& node); // in the change log

    static QList<Column> replicaColumns();
    static Row row(const api::ReplicaReport& replica);
    static QList<Column> nodeColumns();
    static Row row(const api::NodeReport& node, const api::ReplicationReport& report);
};

} // namespace waypost::ui
