#pragma once

#include "server/api/Confirmation.h"
#include "ui/kit/Format.h"
#include "ui/kit/Theme.h"

#include <QLocale>

namespace waypost::ui {

// The console's words for how far a change has got.
class ConfirmationText {
    Q_DECLARE_TR_FUNCTIONS(ConfirmationText)

public:
    static Tone tone(const api::Confirmation& change) {
        return change.confirmed ? Tone::Good : Tone::Warning;
    }

    static QString sentence(const api::Confirmation& change) {
        const QStringList missing(change.unconfirmedNodes.begin(), change.unconfirmedNodes.end());
        const QString reached = Format::count(std::max<qint64>(0, change.nodeCount - missing.size()));
        const QString nodes = change.nodeCount == 1
                                  ? tr("%1 of 1 node").arg(reached)
                                  : tr("%1 of %Ln nodes", nullptr, change.nodeCount).arg(reached);
        if (change.confirmed)
            return tr("Confirmed on %1 in %2.").arg(nodes, Format::latency(change.waitedMs));
        if (missing.isEmpty()) return tr("It could not be confirmed.");
        return tr("Confirmed on %1, but not yet on %2.").arg(nodes, QLocale().createSeparatedList(missing));
    }

    // What to say after an action: `done` and how far it has got, or why it failed.
    static std::pair<Tone, QString> outcome(const QString& done, const Result<api::Confirmation>& change) {
        if (!change) return {Tone::Bad, change.error().detail};
        return {tone(*change), done + u' ' + sentence(*change)};
    }
};

} // namespace waypost::ui
