#pragma once

#include "server/storage/Sql.h"

#include <QDeadlineTimer>
#include <QMap>

#include <map>
#include <memory>

struct pg_conn;
struct pg_result;

namespace waypost::storage {

// One libpq connection in pipeline mode: statements queue up, and cost one round trip between them.
// Every wait has a deadline on this side, since a frozen server honours none of its own.
class Pipeline {
public:
    // What the URL says beats `defaults`. `name` is what errors call the server.
    static Result<Pipeline> open(const QByteArray& url, const QMap<QByteArray, QByteArray>& defaults,
                                 QString name);

    // Queues a statement in the dialect of Sql. Its first use prepares it, which syncs.
    Result<void> send(std::string_view statement, const Row& parameters);
    // Waits for all that was sent. Gives the first error, or else the last statement's rows.
    Result<Rows> sync();

    // Takes in what has arrived, without waiting. False if the connection is lost.
    bool isOpen();
    Result<void> waitForNotice(Duration limit);

    Duration patience = std::chrono::seconds(5); // for each sync

private:
    using Handle = std::unique_ptr<pg_conn, void (*)(pg_conn*)>;

    Pipeline(Handle handle, QString name) : m_handle(std::move(handle)), m_name(std::move(name)) {}

    Result<const char*> prepared(std::string_view statement);
    Result<void> waitForResult(const QDeadlineTimer& deadline);
    [[nodiscard]] bool waitForSocket(short events, const QDeadlineTimer& deadline) const;
    [[nodiscard]] Error errorOf(const pg_result* result) const;
    // After this the connection is of no more use.
    tl::unexpected<Error> lose(const QString& cause = {});

    Handle m_handle;
    QString m_name;
    std::map<std::string, std::string, std::less<>> m_statementNames;
    std::optional<Error> m_lost;
};

} // namespace waypost::storage
