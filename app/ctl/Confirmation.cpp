#include "app/ctl/Confirmation.h"

#include "app/ctl/Cells.h"

namespace waypost::ctl {

void reportConfirmation(Output& output, const QString& done, const api::Confirmation& confirmation) {
    const QStringList missing(confirmation.unconfirmedNodes.begin(), confirmation.unconfirmedNodes.end());
    if (!confirmation.confirmed) {
        const QString cause = missing.isEmpty() ? "the nodes could not be asked to confirm it"
                                                : "these nodes have not confirmed it: " + missing.join(", ");
        output.complain(done + ": the change is saved, but " + cause + u'.');
    }
    if (output.wantsJson()) return;
    const QString share = QString("%1 of %2 %3")
                              .arg(confirmation.nodeCount - missing.size())
                              .arg(confirmation.nodeCount)
                              .arg(confirmation.nodeCount == 1 ? u"node" : u"nodes");
    output.line(confirmation.confirmed
                    ? done + ", confirmed on " + share + " in " + figureCell(confirmation.waitedMs, 1, " ms")
                    : done + ", not confirmed");
}

} // namespace waypost::ctl
