#include "tests/support/TestServer.h"

#include "tests/support/Fixtures.h"
#include "tests/support/Postgres.h"
#include "tests/support/RedisServer.h"

#include <QCoreApplication>
#include <QDir>

namespace waypost::test {
namespace {

// One of each serves the whole test program. A server gets a schema, which is far cheaper than a database.
struct SharedBackends : QObject {
    using QObject::QObject;

    Postgres postgres;
    RedisServer redis;
    int schemas = 0;
};

SharedBackends& shared() {
    static auto* const backends = new SharedBackends(QCoreApplication::instance());
    return *backends;
}

QString newSchemaIfAsked() {
    const QString engine = qEnvironmentVariable("WAYPOST_TEST_ENGINE", "sqlite");
    if (engine == "sqlite") return {};
    if (engine != "postgresql") qFatal("WAYPOST_TEST_ENGINE must be sqlite or postgresql");
    const QString schema = "server" + QString::number(++shared().schemas);
    shared().postgres.sql("CREATE SCHEMA " + schema);
    return schema;
}

QString urlOf(const QString& schema) {
    return shared().postgres.url("postgres") + "?options=-csearch_path%3D" + schema;
}

QStringList backendSettings(const QString& schema) {
    if (schema.isEmpty()) return {};
    return {"database.url=" + urlOf(schema), "redis.url=" + shared().redis.url()};
}

QByteArray runPostgresTool(const QString& program, const QStringList& arguments,
                           const QByteArray& input = {}) {
    const ToolRun run = runTool(program, arguments + QStringList{shared().postgres.url("postgres")}, input);
    if (run.exitCode != 0) qFatal("%s failed: %s", qUtf8Printable(program), run.output.constData());
    return run.output;
}

} // namespace

TestServer::TestServer(const QStringList& settings)
    : m_schema(newSchemaIfAsked()), m_settings(usualSettings() + backendSettings(m_schema) + settings) {
    start();
}

void TestServer::stop() {
    m_server.reset();
}

void TestServer::start() {
    SettingsSources sources{.dataDir = dataDir(),
                            .assignments = QStringList{"listen=127.0.0.1:0"} + m_settings};
    sources.environment.insert("WAYPOST_ADMIN_KEY", QString::fromLatin1(adminKey));
    auto server = Server::start(sources, m_clock, [this](const QByteArray& line) {
        const std::scoped_lock lock(m_logMutex);
        m_log += line;
    });
    if (!server) qFatal("The server did not start: %s", qUtf8Printable(server.error().detail));
    m_server = *std::move(server);
    setPort(m_server->endpoint().port);
}

QString TestServer::database() const {
    return m_schema.isEmpty() ? m_dataDir.filePath("waypost.db") : urlOf(m_schema);
}

QByteArray TestServer::log() const {
    const std::scoped_lock lock(m_logMutex);
    return m_log;
}

QByteArray TestServer::backUp() const {
    if (m_schema.isEmpty()) return readFile(m_dataDir.filePath("waypost.db"));
    return runPostgresTool("pg_dump", {"--clean", "--schema", m_schema});
}

void TestServer::restore(const QByteArray& backup) const {
    if (m_schema.isEmpty()) {
        writeFile(m_dataDir.filePath("waypost.db"), backup);
        QFile::remove(m_dataDir.filePath("waypost.db-wal"));
    } else {
        runPostgresTool("psql", {"--no-psqlrc", "--set=ON_ERROR_STOP=1"}, backup);
    }
}

QByteArray TestServer::everythingStored() const {
    QByteArray bytes = m_schema.isEmpty() ? QByteArray() : backUp();
    // Closing a file in this process would drop SQLite's locks on it.
    for (const QFileInfo& file : QDir(dataDir()).entryInfoList(QDir::Files))
        bytes += runTool("cat", {file.filePath()}).output;
    return bytes;
}

} // namespace waypost::test
