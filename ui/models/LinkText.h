#pragma once

#include "server/api/LinkTypes.h"
#include "ui/kit/Theme.h"

#include <QCoreApplication>

namespace waypost::ui {

// The console's words for a link and its past.
class LinkText {
    Q_DECLARE_TR_FUNCTIONS(LinkText)

public:
    // "/code", or "domain/code", from what api::Link::name() gives.
    static QString path(const QString& name) {
        return name.section(u'@', 1) + u'/' + name.section(u'@', 0, 0);
    }
    static QString status(LinkStatus status);
    static QString status(const api::Link& link);
    static Tone tone(const api::Link& link);
    static QString destination(const api::Link& link);
    static QString clicks(const api::Link& link);     // out of its limit, if it has one
    static QString protection(const api::Link& link); // empty without any
    static QString tags(const api::Tags& tags);
    static api::Tags tagsIn(const QString& typed);
    static QString expiry(std::optional<Time> expiresAt);
    static QString redirect(int status);
    static QString strictMeaning();

    // What was done, and by whom.
    static QString action(const api::HistoryEntry& entry);
    // A line for each field that an edit changed, or that a new link was given.
    static QStringList changes(api::HistoryEntry entry);
};

} // namespace waypost::ui
