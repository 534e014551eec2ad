#pragma once

#include "tests/support/Daemon.h"
#include "tests/support/Postgres.h"
#include "tests/support/RedisServer.h"
#include "tests/ui/support/Console.h"

namespace waypost::test {

// PostgreSQL with a streaming replica, and Redis. They are slow to make, so one test's functions share them.
struct Backends {
    Postgres primary;
    Postgres replica{&primary};
    RedisServer redis;

    // The settings for an installation of its own, on a new database.
    QStringList newInstallation() {
        const QString database = primary.newDatabase();
        if (!eventually([&] {
                return replica.sql("SELECT count(*) FROM pg_database WHERE datname = '" + database + u'\'') ==
                       "1";
            }))
            qFatal("The database did not reach the replica");
        return {"database.url=" + primary.url(database), "database.replicas=" + replica.url(database),
                "redis.url=" + redis.url(), "node.drain_time=0s"};
    }
};

// Two nodes: "desk" runs inside the console, and "rack" is a waypostd.
struct Fleet {
    explicit Fleet(const QStringList& settings) : rack(settings + QStringList{"node.id=rack"}) {
        if (!rack.start()) qFatal("The second node did not start: %s", rack.output().constData());
        desk.open(settings + QStringList{"node.id=desk"});
        if (!desk.becomesReady())
            qFatal("The console did not start: %s", qUtf8Printable(desk.text("startupDetail")));
    }

    Daemon rack;
    Console desk;
};

} // namespace waypost::test
