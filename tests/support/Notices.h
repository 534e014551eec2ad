#pragma once

#include "tests/support/Fleet.h"

// Accounts and the outbox, as an admin sets them up and looks at them. A refusal ends the test.
namespace waypost::test {

struct Colleague {
    QByteArray path; // "/accounts/2"
    Headers key;
};

// An account with one key. Its address is NAME@example.org.
Colleague addColleague(const Api& server, const QString& name, const QString& role = "member");

// Returns its channel. Without events, it gets them all.
QByteArray addWebhook(const Api& server, const QString& url, const QStringList& events = {});
// Returns the path of its row. Mail goes to test@example.org.
QByteArray queueTest(const Api& server, const QByteArray& channel);
void setPaused(const Api& server, const QByteArray& channel, bool paused);

// The valuesOf() a row, once it is delivered or dead, or its next attempt is over a minute away.
QString settled(const Api& server, const QByteArray& row, const QString& fields);
// How many rows are pending, retrying, dead and delivered: "0 0 0 3".
QString outboxCounts(const Api& server);

} // namespace waypost::test
