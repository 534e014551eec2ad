#include "server/storage/sqlite/SqliteDriver.h"

#include "server/base/Bytes.h"
#include "server/base/Descriptor.h"

#include <QFile>
#include <QScopeGuard>

#include <fcntl.h>
#include <sqlite3.h>

#include <map>

namespace waypost::storage {
namespace {

constexpr int busyTimeoutMs = 5000;

using Handle = std::unique_ptr<sqlite3, decltype(&sqlite3_close)>;
using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

Value columnValue(sqlite3_stmt* statement, int column) {
    switch (sqlite3_column_type(statement, column)) {
    case SQLITE_NULL: return {};
    case SQLITE_INTEGER: return sqlite3_column_int64(statement, column);
    default:
        const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement, column));
        return QByteArray(text, sqlite3_column_bytes(statement, column));
    }
}

int bind(sqlite3_stmt* statement, int index, const Value& value) {
    if (value.isNull()) return sqlite3_bind_null(statement, index);
    if (value.isInteger()) return sqlite3_bind_int64(statement, index, value.integer());
    // The copy shares its bytes with the parameter, which outlives the statement's run.
    const QByteArray text = value.bytes();
    return sqlite3_bind_text(statement, index, text.constData(), static_cast<int>(text.size()),
                             SQLITE_STATIC);
}

class SqliteConnection final : public Connection {
public:
    explicit SqliteConnection(QString path) : m_path(std::move(path)) {}

    Result<void> open(Access access) {
        sqlite3* handle = nullptr;
        const int mode = access == Access::Write ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
        const int status = sqlite3_open_v2(QFile::encodeName(m_path).constData(), &handle,
                                           mode | SQLITE_OPEN_NOMUTEX, nullptr);
        m_handle.reset(handle);
        if (status != SQLITE_OK) return failure();
        sqlite3_busy_timeout(handle, busyTimeoutMs);
        // Until the first write, so that a file we end up refusing stays as it was.
        sqlite3_db_config(handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
        return {};
    }

    Result<Rows> query(std::string_view text, const Row& parameters) override {
        WAYPOST_TRY(sqlite3_stmt* const statement, prepared(text));
        const auto reset = qScopeGuard([statement] { sqlite3_reset(statement); });
        int index = 0;
        for (const Value& parameter : parameters)
            if (bind(statement, ++index, parameter) != SQLITE_OK) return failure();

        Rows rows;
        errno = 0;
        int status = sqlite3_step(statement);
        for (; status == SQLITE_ROW; status = sqlite3_step(statement)) {
            Row& row = rows.emplace_back(sqlite3_column_count(statement));
            int column = 0;
            for (Value& value : row) value = columnValue(statement, column++);
        }
        if (status != SQLITE_DONE) return failure();
        return rows;
    }

    Result<void> execute(std::string_view text, const Row& parameters) override {
        ++m_writeCount;
        WAYPOST_CHECK(query(text, parameters));
        return {};
    }

    Result<qint64> insert(std::string_view text, const Row& parameters) override {
        WAYPOST_CHECK(execute(text, parameters));
        return sqlite3_last_insert_rowid(m_handle.get());
    }

    Result<void> beginWrite() override {
        if (!m_readyToWrite) WAYPOST_CHECK(prepareToWrite());
        return execute("BEGIN IMMEDIATE", {});
    }

    Result<void> commit() override {
        WAYPOST_CHECK(execute("COMMIT", {}));
        if (m_scrubWanted) scrubLog();
        return {};
    }

    // Fails only where SQLite has rolled back already.
    void rollback() override { (void)execute("ROLLBACK", {}); }
    void scrubAfterCommit() override { m_scrubWanted = true; }
    [[nodiscard]] qint64 writeCount() const override { return m_writeCount; }

    Result<int> schemaVersion() override {
        WAYPOST_TRY(const Rows rows, query("PRAGMA user_version", {}));
        return static_cast<int>(rows.at(0).at(0).integer());
    }

    Result<void> setSchemaVersion(int version) override {
        return execute("PRAGMA user_version = " + std::to_string(version), {});
    }

private:
    Result<void> prepareToWrite() {
        // A checkpoint every 128 MB, not 4, writes a busy index page once for many changes to it.
        constexpr const char* pragmas = R"(
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = FULL;
            PRAGMA secure_delete = ON;
            PRAGMA temp_store = MEMORY;
            PRAGMA cache_size = -98304;
            PRAGMA wal_autocheckpoint = 32768;
            PRAGMA journal_size_limit = 167772160;)";
        if (sqlite3_exec(m_handle.get(), pragmas, nullptr, nullptr, nullptr) != SQLITE_OK) return failure();
        sqlite3_db_config(m_handle.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
        m_readyToWrite = true;
        return {};
    }

    // Old pages live on in the log until it is emptied. A long read can prevent that; rather than
    // hold up writes for it, the next commit tries again.
    void scrubLog() {
        sqlite3_busy_timeout(m_handle.get(), 50);
        m_scrubWanted = sqlite3_wal_checkpoint_v2(m_handle.get(), nullptr, SQLITE_CHECKPOINT_TRUNCATE,
                                                  nullptr, nullptr) != SQLITE_OK;
        sqlite3_busy_timeout(m_handle.get(), busyTimeoutMs);
    }

    Result<sqlite3_stmt*> prepared(std::string_view text) {
        if (const auto known = m_statements.find(text); known != m_statements.end())
            return known->second.get();
        const QByteArray native =
            toBytes(text)
                .replace("{id}", "INTEGER PRIMARY KEY")
                .replace("{keyed}", "WITHOUT ROWID")
                .replace("{ilike}", "LIKE")
                .replace("{each}", "json_each")
                .replace("{now}", "CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER)");
        sqlite3_stmt* statement = nullptr;
        if (sqlite3_prepare_v3(m_handle.get(), native.constData(), -1, SQLITE_PREPARE_PERSISTENT, &statement,
                               nullptr) != SQLITE_OK)
            return failure();
        m_statements.emplace(text, Statement(statement, sqlite3_finalize));
        return statement;
    }

    [[nodiscard]] tl::unexpected<Error> failure() const {
        // SQLite keeps no errno for a commit that failed, and leaves the thread's own alone.
        const int lastError = errno;
        const int status = sqlite3_errcode(m_handle.get());
        const int kept = sqlite3_system_errno(m_handle.get());
        const int cited = kept != 0 ? kept : lastError;
        const int systemError = status == SQLITE_IOERR || status == SQLITE_CANTOPEN ? cited : 0;
        const QString cause = QString::fromUtf8(sqlite3_errmsg(m_handle.get())) +
                              (systemError == 0 ? QString() : " (" + qt_error_string(systemError) + u')');
        if (status == SQLITE_FULL || systemError == ENOSPC || systemError == EDQUOT || systemError == EFBIG)
            return fail(ErrorKind::Unavailable, "disk_full",
                        "The disk that holds " + m_path +
                            " is full. Nothing can be saved until there is room.");
        if (status == SQLITE_ERROR || status == SQLITE_CONSTRAINT || status == SQLITE_RANGE ||
            status == SQLITE_TOOBIG)
            return fail(ErrorKind::Internal, "statement_failed",
                        "The database refused a statement: " + cause + u'.');
        return fail(ErrorKind::Unavailable, "database_unavailable",
                    "The database " + m_path + " can't be used: " + cause + u'.');
    }

    QString m_path;
    Handle m_handle{nullptr, sqlite3_close};
    std::map<std::string, Statement, std::less<>> m_statements;
    qint64 m_writeCount = 0;
    bool m_readyToWrite = false;
    bool m_scrubWanted = false;
};

} // namespace

Result<std::unique_ptr<Connection>> SqliteDriver::connect(Access access) {
    // SQLite would make the file readable by everyone. If this fails, opening it says why.
    if (access == Access::Write) {
        const Descriptor created(
            open(QFile::encodeName(m_path).constData(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0600));
    }
    auto connection = std::make_unique<SqliteConnection>(m_path);
    WAYPOST_CHECK(connection->open(access));
    return connection;
}

} // namespace waypost::storage
