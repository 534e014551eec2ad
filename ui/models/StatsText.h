#pragma once

#include "server/api/StatsTypes.h"
#include "ui/kit/Graph.h"

#include <QCoreApplication>

namespace waypost::ui {

// The console's words for when clicks came, and from where.
class StatsText {
    Q_DECLARE_TR_FUNCTIONS(StatsText)

public:
    // An hour that has not begun has no value.
    static std::vector<Graph::Bar> bars(const api::Stats& stats, const QDateTime& now);

    static QString source(const QString& name);
    static QString device(const QString& name);
    static QString country(const QString& code);
};

} // namespace waypost::ui
