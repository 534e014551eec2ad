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
    return link.longUrl.value_or(link.erased ? tr("The destination was erased") : Format::unknown());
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
        {"link.restored", tr("Restored")}, {"link.erased", tr("Erased")},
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
