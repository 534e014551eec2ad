#pragma once

#include "server/storage/Database.h"

namespace waypost {

// A file in the data folder that says which database holds this server's links. Without it, a changed
// database.url or a missing file would start an empty installation, and every link would answer 404.
class DatabaseMark {
public:
    DatabaseMark(QString dataDir, storage::Database& database)
        : m_dataDir(std::move(dataDir)), m_database(database) {}

    // Fails if the links were in another database than this one.
    Result<void> check();
    // Writes the file once the database has a link: until then there is nothing to lose. It waits.
    void keep();

    // For whoever changes the database on purpose.
    static Result<void> write(const QString& dataDir, storage::Sql& database, const QString& name);
    static void forget(const QString& dataDir);

private:
    QString m_dataDir;
    storage::Database& m_database;
    bool m_isCurrent = false;
};

} // namespace waypost
