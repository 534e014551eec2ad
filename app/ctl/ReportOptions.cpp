#include "app/ctl/ReportOptions.h"

#include "app/ctl/Cells.h"
#include "server/base/Units.h"

namespace waypost::ctl {

void noteScope(Output& output, const api::Scope& scope) {
    if (scope.alone) output.note("These figures are of one node alone. " + *scope.alone);
    if (scope.silentSince)
        output.note("This node has been silent since " + timeCell(scope.silentSince) +
                    ". These are its last figures.");
}

Result<api::ReportQuery> ReportOptions::query() const {
    const auto duration = parseDuration(spanText());
    if (!duration) return wrongUsage("--span: " + duration.error().detail);
    if (node && node->isEmpty()) return wrongUsage("--node needs a node's ID.");
    return api::ReportQuery{*duration, node.value_or(QString())};
}

} // namespace waypost::ctl
