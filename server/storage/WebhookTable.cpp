#include "server/storage/WebhookTable.h"

namespace waypost::storage::webhooks {
namespace {

api::Webhook webhookFrom(const Row& row) {
    const QString reason = row.at(4).text();
    api::Webhook webhook{
        row.at(0).integer(),     row.at(1).text(), {},
        row.at(3).time(),        reason.isEmpty(), reason.isEmpty() ? std::nullopt : std::optional(reason),
        {true, row.at(5).text()}};
    for (const QString& name : row.at(2).text().split(u' '))
        if (const auto event = fromName<api::Event>(name)) webhook.events.push_back(*event);
    return webhook;
}

QString eventsOf(const api::Webhook& webhook) {
    QStringList names;
    for (const api::Event event : webhook.events) names << nameOf(event);
    return names.join(u' ');
}

} // namespace

Result<std::vector<api::Webhook>> all(Sql& sql) {
    return sql.queryAs(webhookFrom,
                       "SELECT id, url, events, created_at, disabled_reason, secret FROM webhooks WHERE url "
                       "<> '' ORDER BY id",
                       {});
}

Result<qint64> insert(Sql& sql, const api::Webhook& webhook) {
    return sql.insert(
        "INSERT INTO webhooks (url, events, secret, created_at, disabled_reason) VALUES (?1, ?2, ?3, ?4, '')",
        {webhook.url, eventsOf(webhook), webhook.secret.value, webhook.createdAt});
}

Result<void> update(Sql& sql, const api::Webhook& webhook) {
    return sql.execute(
        "UPDATE webhooks SET url = ?1, events = ?2, disabled_reason = ?3 WHERE id = ?4",
        {webhook.url, eventsOf(webhook), webhook.disabledReason.value_or(QString()), webhook.id});
}

// An empty row stays, or SQLite would give the id to the next webhook.
Result<void> remove(Sql& sql, qint64 id) {
    return sql.execute("UPDATE webhooks SET url = '', secret = '' WHERE id = ?1", {id});
}

} // namespace waypost::storage::webhooks
