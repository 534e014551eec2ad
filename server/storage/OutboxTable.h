#pragma once

#include "server/api/OutboxTypes.h"
#include "server/storage/Sql.h"

// What has yet to be delivered. Every time here is by the database's clock, so that nodes agree on
// when a lease ends.
namespace waypost::storage::outbox {

inline constexpr QLatin1String mailChannel("mail");

struct Message {
    QString channel;
    QString event;
    QString recipient;
    QByteArray payload;
    std::optional<qint64> linkId; // where the payload holds that link's destination or title
    // These are set once it is stored.
    QByteArray id;
    Time createdAt;
};

Result<Time> now(Sql& sql);
Result<void> add(Sql& sql, const Message& message);
// The same, for when its number is needed.
Result<qint64> addNumbered(Sql& sql, const Message& message);

// For workers.

struct Claim {
    Message message;
    qint64 number = 0;
    QByteArray token;
    qint64 attempt = 0;
    Time tryingSince;
    Time claimedAt;
};

struct Settlement {
    Claim claim;
    api::DeliveryState state{};
    Duration retryIn{};
    Duration took{};
    QString answer;
};

// Negative if a row is due, and empty if none waits.
Result<std::optional<Duration>> timeUntilDue(Sql& sql, const QString& channel);
Result<std::vector<Claim>> claim(Sql& sql, const QString& channel, int most, Duration lease);
// Does nothing if the row has been claimed again since, or has been settled already.
Result<void> settle(Sql& sql, const Settlement& settlement, const QString& nodeId);

// For operators.

struct Listed {
    qint64 number = 0;
    api::Delivery delivery;
};

struct Count {
    QString channel;
    api::DeliveryState state{};
    qint64 rows = 0;
};

// Fails with NotFound.
Result<Listed> find(Sql& sql, const QString& id);
Result<Listed> find(Sql& sql, qint64 number);
Result<api::DeliveryDetail> detailOf(Sql& sql, const Listed& row);
// One more than the limit, if there is one.
Result<std::vector<Listed>> list(Sql& sql, const api::OutboxQuery& query, qint64 beforeNumber);
Result<std::vector<Count>> counts(Sql& sql);
Result<qint64> countDead(Sql& sql, api::Event event);
Result<std::optional<Time>> oldestWaiting(Sql& sql);

Result<void> makeDue(Sql& sql, qint64 number);
Result<void> remove(Sql& sql, qint64 number);
Result<void> eraseLink(Sql& sql, qint64 linkId);

// The rest take on a batch of rows at most.
inline constexpr qint64 batch = 1000;

// Their numbers, rising. An empty channel means all.
Result<std::vector<qint64>> dead(Sql& sql, const QString& channel, qint64 afterNumber);
// These say how many rows there were.
Result<qint64> killWaiting(Sql& sql, const QString& channel, const QString& reason);
Result<qint64> removeDead(Sql& sql, const QString& channel); // an empty channel means all
Result<qint64> removeUndelivered(Sql& sql, const QString& channel);
Result<qint64> removeDelivered(Sql& sql, Duration age);

} // namespace waypost::storage::outbox
