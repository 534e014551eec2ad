#pragma once

#include "server/api/LinkTypes.h"
#include "ui/kit/Theme.h"

#include <QCoreApplication>

namespace waypost::ui {

// The console's words for a link and its past.
class LinkText {
    Q_DECLARE_TR_FUNCTIONS(LinkText)

public:
    static QString path(const QString& code) { return u'/' + code; }
    static QString status(LinkStatus status);
    static QString status(const api::Link& link);
    static Tone tone(const api::Link& link);
    static QString destination(const api::Link& link);
    static QString expiry(std::optional<Time> expiresAt);
    static QString redirect(int status);
    static QString strictMeaning();

    // What was done, and by whom.
    static QString action(const api::HistoryEntry& entry);
    // A line for each field that an edit changed, or that a new link was given.
    static QStringList changes(api::HistoryEntry entry);
};

} // namespace waypost::ui
