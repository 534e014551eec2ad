#include "server/storage/OutboxTable.h"

#include "server/base/Secrets.h"
#include "server/storage/Where.h"

namespace waypost::storage::outbox {
namespace {

using api::DeliveryState;

constexpr std::string_view insertStatement = "INSERT INTO outbox (nonce, channel, event, recipient, link_id, "
                                             "payload, state, attempts, created_at, due_at) "
                                             "VALUES (?1, ?2, ?3, ?4, ?5, ?6, 0, 0, {now}, {now})";

// The nonce keeps ids apart between installations, and where a restore hands a number out again.
Row valuesOf(const Message& message) {
    return {randomBytes(10).toHex(), message.channel, message.event,
            message.recipient,       message.linkId,  message.payload};
}

QByteArray idFrom(const Value& number, const Value& nonce) {
    return "msg_" + QByteArray::number(number.integer()) + '_' + nonce.bytes();
}

std::string selectListed(const std::string& rest) {
    return "SELECT id, nonce, channel, event, recipient, state, attempts, created_at, due_at, last_error, "
           "CASE WHEN claim IS NOT NULL AND due_at > {now} THEN 1 ELSE 0 END FROM outbox" +
           rest;
}

Listed listedFrom(const Row& row) {
    const auto state = static_cast<DeliveryState>(row.at(5).integer());
    const bool inFlight = row.at(10).boolean();
    return {row.at(0).integer(),
            {QString::fromLatin1(idFrom(row.at(0), row.at(1))),
             row.at(2).text() == mailChannel ? api::DeliveryKind::Mail : api::DeliveryKind::Webhook,
             row.at(2).text(), row.at(3).text(), row.at(4).text(), state, inFlight, row.at(6).integer(),
             row.at(7).time(),
             state < DeliveryState::Dead && !inFlight ? row.at(8).optionalTime() : std::nullopt,
             row.at(9).isNull() ? std::nullopt : std::optional(row.at(9).text())}};
}

api::Attempt attemptFrom(const Row& row) {
    return {row.at(0).integer(), row.at(1).time(),    row.at(2).text(),
            row.at(3).integer(), row.at(4).boolean(), row.at(5).text()};
}

Count countFrom(const Row& row) {
    return {row.at(0).text(), static_cast<DeliveryState>(row.at(1).integer()), row.at(2).integer()};
}

auto noSuchRow() {
    return fail(ErrorKind::NotFound, "delivery_not_found",
                "The outbox has no such row. Delivered ones are kept for a day.");
}

// `selection` is a query for the numbers of the rows.
Result<qint64> removeAll(Sql& sql, const std::string& selection, const Row& parameters) {
    WAYPOST_TRY(const Rows rows, sql.query(selection, parameters));
    for (const Row& row : rows) WAYPOST_CHECK(remove(sql, row.at(0).integer()));
    return std::ssize(rows);
}

} // namespace

Result<Time> now(Sql& sql) {
    WAYPOST_TRY(const Rows rows, sql.query("SELECT {now}", {}));
    return rows.at(0).at(0).time();
}

Result<void> add(Sql& sql, const Message& message) {
    return sql.execute(insertStatement, valuesOf(message));
}

Result<qint64> addNumbered(Sql& sql, const Message& message) {
    return sql.insert(insertStatement, valuesOf(message));
}

Result<std::optional<Duration>> timeUntilDue(Sql& sql, const QString& channel) {
    WAYPOST_TRY(const auto row,
                sql.queryOne("SELECT due_at - {now} FROM outbox WHERE channel = ?1 AND state < 2 "
                             "ORDER BY due_at LIMIT 1",
                             {channel}));
    return row ? std::optional(Duration(row->at(0).integer())) : std::nullopt;
}

Result<std::vector<Claim>> claim(Sql& sql, const QString& channel, int most, Duration lease) {
    WAYPOST_TRY(const Time at, now(sql));
    WAYPOST_TRY(const Rows rows,
                sql.query("SELECT id, nonce, event, recipient, payload, created_at, attempts, trying_since "
                          "FROM outbox WHERE channel = ?1 AND state < 2 AND due_at <= ?2 "
                          "ORDER BY due_at LIMIT ?3",
                          {channel, at, most}));
    const QByteArray token = randomBytes(12).toHex();
    std::vector<Claim> claims;
    for (const Row& row : rows) {
        const Claim& made = claims.emplace_back(Claim{{channel,
                                                       row.at(2).text(),
                                                       row.at(3).text(),
                                                       row.at(4).bytes(),
                                                       {},
                                                       idFrom(row.at(0), row.at(1)),
                                                       row.at(5).time()},
                                                      row.at(0).integer(),
                                                      token,
                                                      row.at(6).integer() + 1,
                                                      row.at(7).optionalTime().value_or(at),
                                                      at});
        WAYPOST_CHECK(sql.execute(
            "UPDATE outbox SET claim = ?2, due_at = ?3, attempts = ?4, trying_since = ?5 WHERE id = ?1",
            {made.number, token, at + lease, made.attempt, made.tryingSince}));
    }
    return claims;
}

Result<void> settle(Sql& sql, const Settlement& settlement, const QString& nodeId) {
    const Claim& claim = settlement.claim;
    const bool delivered = settlement.state == DeliveryState::Delivered;
    WAYPOST_CHECK(
        sql.execute("INSERT INTO outbox_attempts (outbox_id, number, at, node_id, took, delivered, answer) "
                    "SELECT id, attempts, ?3, ?4, ?5, ?6, ?7 FROM outbox WHERE id = ?1 AND claim = ?2",
                    {claim.number, claim.token, claim.claimedAt, nodeId, settlement.took.count(), delivered,
                     settlement.answer}));
    return sql.execute("UPDATE outbox SET claim = NULL, state = ?3, due_at = {now} + ?4, last_error = ?5 "
                       "WHERE id = ?1 AND claim = ?2",
                       {claim.number, claim.token, static_cast<int>(settlement.state),
                        settlement.retryIn.count(), delivered ? Value() : Value(settlement.answer)});
}

Result<Listed> find(Sql& sql, qint64 number) {
    WAYPOST_TRY(const auto row, sql.queryOne(selectListed(" WHERE id = ?1"), {number}));
    if (!row) return noSuchRow();
    return listedFrom(*row);
}

Result<Listed> find(Sql& sql, const QString& id) {
    auto row = find(sql, id.section(u'_', 1, 1).toLongLong());
    if (row && row->delivery.id != id) return noSuchRow();
    return row;
}

Result<api::DeliveryDetail> detailOf(Sql& sql, const Listed& row) {
    WAYPOST_TRY(const auto payload, sql.queryOne("SELECT payload FROM outbox WHERE id = ?1", {row.number}));
    if (!payload) return noSuchRow();
    WAYPOST_TRY(auto history, sql.queryAs(attemptFrom,
                                          "SELECT number, at, node_id, took, delivered, answer FROM "
                                          "outbox_attempts WHERE outbox_id = ?1 ORDER BY number DESC",
                                          {row.number}));
    return api::DeliveryDetail{row.delivery, api::parseObject(payload->at(0).bytes()).value_or(QJsonObject()),
                               std::move(history)};
}

Result<std::vector<Listed>> list(Sql& sql, const api::OutboxQuery& query, qint64 beforeNumber) {
    Where where;
    where.add("id < " + where.bind(beforeNumber));
    if (query.state) where.add("state = " + where.bind(static_cast<int>(*query.state)));
    if (!query.channel.isEmpty()) where.add("channel = " + where.bind(query.channel));
    const std::string limit = where.bind(query.limit + 1);
    return sql.queryAs(listedFrom, selectListed(where.text + " ORDER BY id DESC LIMIT " + limit),
                       where.parameters);
}

Result<std::vector<Count>> counts(Sql& sql) {
    // Delivered rows are most of the table, and counting them by channel would mean sorting them.
    return sql.queryAs(
        countFrom,
        "SELECT channel, state, count(*) FROM outbox WHERE state IN (0, 1, 2) GROUP BY state, channel "
        "UNION ALL SELECT '', 3, count(*) FROM outbox WHERE state = 3",
        {});
}

Result<qint64> countDead(Sql& sql, api::Event event) {
    WAYPOST_TRY(const Rows rows,
                sql.query("SELECT count(*) FROM outbox WHERE state = 2 AND event = ?1", {nameOf(event)}));
    return rows.at(0).at(0).integer();
}

Result<std::optional<Time>> oldestWaiting(Sql& sql) {
    WAYPOST_TRY(const Rows rows, sql.query("SELECT min(created_at) FROM outbox WHERE id IN ("
                                           "(SELECT min(id) FROM outbox WHERE state = 0), "
                                           "(SELECT min(id) FROM outbox WHERE state = 1))",
                                           {}));
    return rows.at(0).at(0).optionalTime();
}

// A dead row gets its three days again.
Result<void> makeDue(Sql& sql, qint64 number) {
    return sql.execute("UPDATE outbox SET due_at = {now}, claim = NULL, "
                       "trying_since = CASE WHEN state = 2 THEN NULL ELSE trying_since END, "
                       "state = CASE WHEN state = 2 THEN 1 ELSE state END WHERE id = ?1",
                       {number});
}

Result<std::vector<qint64>> dead(Sql& sql, const QString& channel, qint64 afterNumber) {
    return sql.queryAs(
        +[](const Row& row) { return row.at(0).integer(); },
        "SELECT id FROM outbox WHERE state = 2 AND id > ?1 AND ?2 IN (channel, '') ORDER BY id LIMIT ?3",
        {afterNumber, channel, batch});
}

Result<qint64> killWaiting(Sql& sql, const QString& channel, const QString& reason) {
    WAYPOST_TRY(const Rows rows, sql.query("SELECT id FROM outbox WHERE channel = ?1 AND state < 2 AND "
                                           "(claim IS NULL OR due_at <= {now}) LIMIT ?2",
                                           {channel, batch}));
    for (const Row& row : rows)
        WAYPOST_CHECK(sql.execute("UPDATE outbox SET state = 2, claim = NULL, last_error = ?2 WHERE id = ?1",
                                  {row.at(0), reason}));
    return std::ssize(rows);
}

Result<qint64> removeDead(Sql& sql, const QString& channel) {
    return removeAll(sql, "SELECT id FROM outbox WHERE state = 2 AND ?1 IN (channel, '') LIMIT ?2",
                     {channel, batch});
}

Result<qint64> removeUndelivered(Sql& sql, const QString& channel) {
    return removeAll(sql, "SELECT id FROM outbox WHERE state IN (0, 1, 2) AND channel = ?1 LIMIT ?2",
                     {channel, batch});
}

Result<qint64> removeDelivered(Sql& sql, Duration age) {
    return removeAll(
        sql,
        "SELECT id FROM outbox WHERE id IN (SELECT id FROM outbox WHERE state = 3 ORDER BY id LIMIT ?2) "
        "AND due_at < {now} - ?1",
        {age.count(), batch});
}

Result<void> remove(Sql& sql, qint64 number) {
    WAYPOST_CHECK(sql.execute("DELETE FROM outbox_attempts WHERE outbox_id = ?1", {number}));
    return sql.execute("DELETE FROM outbox WHERE id = ?1", {number});
}

Result<void> eraseLink(Sql& sql, qint64 linkId) {
    WAYPOST_CHECK(removeAll(sql, "SELECT id FROM outbox WHERE link_id = ?1", {linkId}));
    return {};
}

} // namespace waypost::storage::outbox
