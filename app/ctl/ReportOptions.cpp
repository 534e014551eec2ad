#include "app/ctl/ReportOptions.h"

#include "server/base/Units.h"

namespace waypost::ctl {

Result<api::ReportQuery> ReportOptions::query() const {
    const auto duration = parseDuration(spanText());
    if (!duration) return wrongUsage("--span: " + duration.error().detail);
    if (node && node->isEmpty()) return wrongUsage("--node needs a node's ID.");
    return api::ReportQuery{*duration, node.value_or(QString())};
}

} // namespace waypost::ctl
