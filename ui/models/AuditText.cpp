#include "ui/models/AuditText.h"

#include "ui/kit/Format.h"
#include "ui/models/LinkText.h"

#include <QJsonArray>

namespace waypost::ui {

QList<std::pair<QString, QString>> AuditText::families() {
    return {{"link", tr("Links")},       {"account", tr("Accounts")}, {"key", tr("Keys")},
            {"webhook", tr("Webhooks")}, {"channel", tr("Channels")}, {"outbox", tr("Notices")},
            {"limit", tr("Limits")},     {"cache", tr("Caches")},     {"replica", tr("Replicas")},
            {"node", tr("Nodes")},       {"domain", tr("Domains")},   {"host", tr("Blocked hosts")},
            {"backup", tr("Backups")}};
}

QString AuditText::action(const QString& action) {
    static const QMap<QString, const char*> names{
        {"account.created", QT_TR_NOOP("Account added")},
        {"account.disabled", QT_TR_NOOP("Account disabled")},
        {"account.enabled", QT_TR_NOOP("Account enabled")},
        {"account.updated", QT_TR_NOOP("Account edited")},
        {"backup.made", QT_TR_NOOP("Backup made")},
        {"backup.restored", QT_TR_NOOP("Backup restored")},
        {"cache.evicted", QT_TR_NOOP("Code evicted")},
        {"cache.flushed", QT_TR_NOOP("Cache flushed")},
        {"channel.paused", QT_TR_NOOP("Channel paused")},
        {"channel.resumed", QT_TR_NOOP("Channel resumed")},
        {"channel.tested", QT_TR_NOOP("Test sent")},
        {"domain.created", QT_TR_NOOP("Domain added")},
        {"domain.removed", QT_TR_NOOP("Domain removed")},
        {"domain.updated", QT_TR_NOOP("Domain edited")},
        {"host.blocked", QT_TR_NOOP("Host blocked")},
        {"host.unblocked", QT_TR_NOOP("Host unblocked")},
        {"key.created", QT_TR_NOOP("Key made")},
        {"key.revoked", QT_TR_NOOP("Key revoked")},
        {"limit.reset", QT_TR_NOOP("Bucket reset")},
        {"limit.rule_removed", QT_TR_NOOP("Rule removed")},
        {"limit.rule_set", QT_TR_NOOP("Rule set")},
        {"link.created", QT_TR_NOOP("Link created")},
        {"link.erased", QT_TR_NOOP("Link erased")},
        {"link.expired", QT_TR_NOOP("Link expired")},
        {"link.imported", QT_TR_NOOP("Link imported")},
        {"link.restored", QT_TR_NOOP("Link restored")},
        {"link.revoked", QT_TR_NOOP("Link revoked")},
        {"link.updated", QT_TR_NOOP("Link edited")},
        {"node.drained", QT_TR_NOOP("Node drained")},
        {"node.forgotten", QT_TR_NOOP("Node forgotten")},
        {"node.resumed", QT_TR_NOOP("Node resumed")},
        {"outbox.discarded", QT_TR_NOOP("Notice discarded")},
        {"outbox.retried", QT_TR_NOOP("Notice retried")},
        {"replica.put_back", QT_TR_NOOP("Replica put back")},
        {"replica.taken_out", QT_TR_NOOP("Replica taken out")},
        {"webhook.created", QT_TR_NOOP("Webhook added")},
        {"webhook.removed", QT_TR_NOOP("Webhook removed")},
        {"webhook.updated", QT_TR_NOOP("Webhook edited")},
    };
    return names.contains(action) ? tr(names[action]) : action;
}

QString AuditText::target(const api::AuditEntry& entry) {
    return entry.action.startsWith("link.") ? LinkText::path(entry.target) : entry.target;
}

QString AuditText::field(const QString& field) {
    static const QMap<QString, const char*> names{
        {"action", QT_TR_NOOP("Rule")},
        {"channel", QT_TR_NOOP("Channel")},
        {"disabled", QT_TR_NOOP("Disabled")},
        {"email", QT_TR_NOOP("Mail address")},
        {"enabled", QT_TR_NOOP("Enabled")},
        {"event", QT_TR_NOOP("Event")},
        {"events", QT_TR_NOOP("Events")},
        {"expires_at", QT_TR_NOOP("Expiry")},
        {"forward_query", QT_TR_NOOP("Forwards the query")},
        {"in_force", QT_TR_NOOP("In force")},
        {"long_url", QT_TR_NOOP("Destination")},
        {"mail_on_alert", QT_TR_NOOP("Mail on alerts")},
        {"mail_on_create", QT_TR_NOOP("Mail on new links")},
        {"mail_on_expiry", QT_TR_NOOP("Mail before an expiry")},
        {"max_clicks", QT_TR_NOOP("Click limit")},
        {"name", QT_TR_NOOP("Name")},
        {"next_attempt_at", QT_TR_NOOP("Next attempt")},
        {"not_found_url", QT_TR_NOOP("Unknown codes lead to")},
        {"password", QT_TR_NOOP("Password")},
        {"policy", QT_TR_NOOP("Limit")},
        {"recipient", QT_TR_NOOP("Recipient")},
        {"redirect_status", QT_TR_NOOP("Redirect")},
        {"revoked_at", QT_TR_NOOP("Revoked")},
        {"role", QT_TR_NOOP("Role")},
        {"root_url", QT_TR_NOOP("Root leads to")},
        {"rows", QT_TR_NOOP("Notices")},
        {"state", QT_TR_NOOP("State")},
        {"status", QT_TR_NOOP("Status")},
        {"strict", QT_TR_NOOP("Strict")},
        {"tags", QT_TR_NOOP("Tags")},
        {"title", QT_TR_NOOP("Title")},
        {"url", QT_TR_NOOP("URL")},
    };
    return names.contains(field) ? tr(names[field]) : field;
}

QString AuditText::value(const QString& field, const QJsonValue& value) {
    if (value.isBool()) return value.toBool() ? tr("yes") : tr("no");
    const QString text =
        value.isArray() ? value.toVariant().toStringList().join(", ") : value.toVariant().toString();
    if (field.endsWith("_at"))
        if (const auto time = parseTime(text)) return Format::dateAndTime(*time);
    return text.isEmpty() ? tr("none") : text;
}

QStringList AuditText::changes(const api::AuditEntry& entry) {
    const bool isEdit = entry.action.endsWith(".updated");
    const bool isNew = entry.action.endsWith(".created"); // its entry may start from the defaults
    QStringList lines;
    QStringList switches; // last, so that they don't crowd out an account's role or a link's destination
    for (const auto& [name, change] : entry.changes.asKeyValueRange()) {
        const QString after = value(name, change.to);
        QStringList& list = name.startsWith("mail_on_") || name == "forward_query" ? switches : lines;
        if (name == "password" && change.from == change.to) // the trail says only whether there is one
            list << tr("Password: changed");
        else if (isEdit || (!isNew && !change.from.isNull()))
            list << tr("%1: %2 → %3").arg(field(name), value(name, change.from), after);
        else if (!change.to.isBool() || change.to.toBool()) // what was never on is not news
            list << tr("%1: %2").arg(field(name), after);
    }
    return lines + switches;
}

QList<Column> AuditText::columns() {
    return {{tr("What"), 10}, {tr("Changes")}, {tr("Who and when"), 9.5, Qt::AlignRight}};
}

Row AuditText::row(const QString& key, const api::AuditEntry& entry) {
    const QStringList lines = changes(entry);
    return {key,
            {Cell::strong(action(entry.action), target(entry)),
             {.text = lines.value(0), .detail = lines.mid(1).join("  ·  "), .tip = lines.join(u'\n')},
             {entry.actor, Format::dateAndTime(entry.at)}}};
}

} // namespace waypost::ui
