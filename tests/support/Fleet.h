#pragma once

#include "tests/support/Answers.h"
#include "tests/support/Daemon.h"
#include "tests/support/Postgres.h"
#include "tests/support/RedisServer.h"
#include "tests/support/Relay.h"

#include <deque>

// QCOMPARE for text that will be right in a while.
#define COMPARE_SOON(actual, expected)                                                                       \
    QCOMPARE(::waypost::test::awaited([&]() -> QString { return (actual); }, (expected)), (expected))

namespace waypost::test {

// Real daemons named a, b, c and so on, on a new database. Each reaches the primary and Redis through
// relays of its own.
class Fleet {
public:
    struct Servers {
        Postgres& primary;
        const RedisServer* redis = nullptr;
        const Postgres* replica = nullptr;
    };

    // Starts them all at once, and waits until each uses the replica, or ends the test.
    Fleet(const Servers& servers, int size, const QStringList& settings = {});

    Daemon& operator[](int index) { return m_nodes.at(index); }
    Relay& toDatabase(int index) { return m_toDatabase.at(index); }
    Relay& toRedis(int index) { return m_toRedis.at(index); }

    [[nodiscard]] const QString& database() const { return m_database; }
    // For one more process on the same database.
    [[nodiscard]] QStringList settingsFor(const QString& nodeId) const;
    // The first cell of the primary's answer.
    QString sql(const QString& statement) const { return m_primary.sql(statement, m_database); }

    // The landing() on every node if they agree, and otherwise each one's.
    [[nodiscard]] QString landings(const QByteArray& code) const;

private:
    Postgres& m_primary;
    QString m_database;
    std::deque<Relay> m_toDatabase;
    std::deque<Relay> m_toRedis;
    std::deque<Daemon> m_nodes;
};

// Asks until the answer is the expected one or 60 s have passed, and gives the last.
QString awaited(const std::function<QString()>& ask, const QString& expected);

// A destination that a test can tell from others, and the landing() that leads there.
QString page(const QString& name);
QString redirectTo(const QString& name);

// Makes a link to page(alias).
void addAlias(const Api& node, const QString& alias, QJsonObject options = {});

// How far a change has got: "200 confirmed", "202 b c" with the nodes that lack it, or an outcome().
QString verdict(const Reply& reply);
// These give a verdict().
QString pointAt(const Api& node, const QByteArray& code, const QString& pageName);
QString revoke(const Api& node, const QByteArray& code);
QString emptyLocalCaches(const Api& node);

// The valuesOf() a report under /ops/.
QString reported(const Api& node, const QByteArray& report, const QString& fields);
// The same for each item of one of its lists, with commas between.
QString listed(const Api& node, const QByteArray& report, const char* list, const QString& fields);

} // namespace waypost::test
