#include "ui/models/LinkText.h"

#include "ui/kit/Format.h"
#include "ui/models/AuditText.h"

namespace waypost::ui {

QString LinkText::status(LinkStatus status) {
    switch (status) {
    case LinkStatus::Active: return tr("Active");
    case LinkStatus::Expired: return tr("Expired");
    case LinkStatus::Revoked: return tr("Revoked");
    case LinkStatus::UsedUp: return tr("Used up");
    }
    return {};
}

QString LinkText::status(const api::Link& link) {
    return link.erased ? tr("Erased") : status(link.status);
}

Tone LinkText::tone(const api::Link& link) {
    if (link.erased) return Tone::Neutral;
    if (link.status == LinkStatus::Active) return Tone::Good;
    return link.status == LinkStatus::Revoked ? Tone::Bad : Tone::Warning;
}

QString LinkText::destination(const api::Link& link) {
    return link.longUrl.value_or(link.erased ? tr("The destination was erased")
                                             : tr("Hidden: the link is protected"));
}

QString LinkText::clicks(const api::Link& link) {
    return link.maxClicks ? tr("%1 of %2").arg(Format::count(link.clicks), Format::count(*link.maxClicks))
                          : Format::count(link.clicks);
}

QString LinkText::protection(const api::Link& link) {
    if (!link.maxClicks) return link.hasPassword ? tr("Password") : QString();
    return link.hasPassword ? tr("Password and click limit") : tr("Click limit");
}

QString LinkText::tags(const api::Tags& tags) {
    return QStringList(tags.begin(), tags.end()).join(", ");
}

api::Tags LinkText::tagsIn(const QString& typed) {
    api::Tags tags;
    for (const QString& part : typed.split(u','))
        if (!part.trimmed().isEmpty()) tags.push_back(part.trimmed());
    return tags;
}

QString LinkText::expiry(std::optional<Time> expiresAt) {
    return expiresAt ? Format::dateAndTime(*expiresAt) : tr("Never");
}

QString LinkText::redirect(int status) {
    switch (status) {
    case 301: return tr("301, permanent");
    case 302: return tr("302, temporary");
    case 307: return tr("307, temporary, same method");
    case 308: return tr("308, permanent, same method");
    default: return QString::number(status);
    }
}

QString LinkText::strictMeaning() {
    return tr("A node that is cut off from the database answers 503 for a strict link, rather than serve a "
              "destination that may have been revoked.");
}

QString LinkText::action(const api::HistoryEntry& entry) {
    if (entry.action == "link.expired") return tr("Expired");
    const QMap<QString, QString> names{
        {"link.created", tr("Created")},   {"link.updated", tr("Edited")}, {"link.revoked", tr("Revoked")},
        {"link.restored", tr("Restored")}, {"link.erased", tr("Erased")},  {"link.imported", tr("Imported")},
    };
    return tr("%1 by %2").arg(names.value(entry.action, entry.action), entry.actor);
}

QStringList LinkText::changes(api::HistoryEntry entry) {
    if (entry.action == "link.updated") return AuditText::changes(entry);
    if (entry.action != "link.created") return {}; // the action says it all
    if (entry.changes.value("redirect_status").to.toInt() == Link::defaultRedirectStatus)
        entry.changes.remove("redirect_status");
    return AuditText::changes(entry);
}

} // namespace waypost::ui
