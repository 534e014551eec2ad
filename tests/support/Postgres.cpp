#include "tests/support/Postgres.h"

#include "tests/support/Fixtures.h"

#include <QDir>
#include <QUrl>

#include <libpq-fe.h>

namespace waypost::test {
namespace {

// Debian keeps these out of PATH, in a folder for each version.
QString program(const QString& name) {
    const QStringList versions =
        QDir("/usr/lib/postgresql").entryList({"[1-9][0-9]"}, QDir::Dirs, QDir::Name);
    return versions.isEmpty() ? name : "/usr/lib/postgresql/" + versions.last() + "/bin/" + name;
}

} // namespace

Postgres::Postgres(QStringList settings) : m_settings(std::move(settings)) {
    giveToChildren(m_folder.path());
    writeFile(m_folder.filePath("password"), password);
    giveToChildren(m_folder.filePath("password"));
    Child().run(program("initdb"),
                {"--pgdata", m_folder.filePath("data"), "--username=waypost", "--auth=scram-sha-256",
                 "--pwfile", m_folder.filePath("password"), "--encoding=UTF8", "--locale=C.UTF-8",
                 "--no-sync", "--wal-segsize=4"},
                m_folder.filePath("log"));
    start();
}

Postgres::Postgres(const Postgres* primary) : m_settings(primary->m_settings) {
    giveToChildren(m_folder.path());
    Child().run(program("pg_basebackup"),
                {"--pgdata", m_folder.filePath("data"), "--dbname", primary->url("postgres"),
                 "--write-recovery-conf", "--checkpoint=fast", "--no-sync"},
                m_folder.filePath("log"));
    start();
}

void Postgres::start() {
    // Killing a process loses nothing that it has written, so these tests need no fsync. With mmap, a
    // killed server leaves no shared memory behind.
    const QStringList settings{"listen_addresses=127.0.0.1",
                               "unix_socket_directories=",
                               "fsync=off",
                               "shared_buffers=32MB",
                               "max_connections=200",
                               "wal_keep_size=256MB",
                               "dynamic_shared_memory_type=mmap",
                               "port=" + QString::number(m_port)};
    QStringList arguments{"-D", m_folder.filePath("data")};
    for (const QString& setting : settings + m_settings) arguments << "-c" << setting;
    m_process.start(program("postgres"), arguments, m_folder.filePath("log"));
    m_process.waitUntil([this] { return PQping(url("postgres").toUtf8().constData()) == PQPING_OK; });
}

void Postgres::kill() {
    m_process.kill();
    // Its children may not have been reaped yet, and would be taken for a running server.
    QFile::remove(m_folder.filePath("data/postmaster.pid"));
}

void Postgres::backUp(const QString& database) const {
    Child().run(program("pg_dump"),
                {"--format=custom", "--file", m_folder.filePath(database), "--dbname", url(database)},
                m_folder.filePath("log"));
}

void Postgres::restore(const QString& database) const {
    sql("DROP DATABASE " + database + " WITH (FORCE)");
    sql("CREATE DATABASE " + database);
    Child().run(program("pg_restore"),
                {"--single-transaction", "--dbname", url(database), m_folder.filePath(database)},
                m_folder.filePath("log"));
}

void Postgres::pauseReplay() const {
    sql("SELECT pg_wal_replay_pause()");
    if (!eventually([this] { return sql("SELECT pg_get_wal_replay_pause_state()") == "paused"; }))
        qFatal("The replica did not pause");
}

QString Postgres::newDatabase() {
    const QString name = "links" + QString::number(++m_databases);
    sql("CREATE DATABASE " + name);
    return name;
}

QString Postgres::url(const QString& database, quint16 viaPort) const {
    return "postgresql://waypost:" + QString::fromLatin1(QByteArray(password).toPercentEncoding()) +
           "@127.0.0.1:" + QString::number(viaPort == 0 ? m_port : viaPort) + u'/' + database;
}

QString Postgres::sql(const QString& statement, const QString& database) const {
    const std::unique_ptr<PGconn, decltype(&PQfinish)> connection(
        PQconnectdb(url(database).toUtf8().constData()), PQfinish);
    const std::unique_ptr<PGresult, decltype(&PQclear)> result(
        PQexec(connection.get(), statement.toUtf8().constData()), PQclear);
    const ExecStatusType status = PQresultStatus(result.get());
    if (status != PGRES_TUPLES_OK && status != PGRES_COMMAND_OK)
        qFatal("%s failed: %s", qUtf8Printable(statement), PQerrorMessage(connection.get()));
    return PQntuples(result.get()) > 0 ? QString::fromUtf8(PQgetvalue(result.get(), 0, 0)) : QString();
}

} // namespace waypost::test
