#include "server/runtime/DatabaseMark.h"

#include "server/storage/InstallationTable.h"
#include "server/storage/LinkTable.h"

#include <QFile>
#include <QSaveFile>

namespace waypost {
namespace {

using namespace storage;

QString markIn(const QString& dataDir) {
    return dataDir + "/database.id";
}

} // namespace

Result<void> DatabaseMark::check() {
    QFile file(markIn(m_dataDir));
    if (!file.open(QIODevice::ReadOnly)) return {};
    const QByteArray id = file.readLine().trimmed();
    const QString name = QString::fromUtf8(file.readLine().trimmed());
    WAYPOST_TRY(const auto identity, m_database.lookUp(installation::read));
    if (identity && identity->id == id) {
        m_isCurrent = name == m_database.name();
        return {};
    }
    const bool canMove = !identity && name.startsWith(u'/') && m_database.engine() != "sqlite";
    return fail(ErrorKind::Conflict, "database_changed",
                "This server's links were in the database " + name + ", and the one now at " +
                    m_database.name() +
                    (identity ? QString(" is another installation's") : QString(" is empty")) +
                    ", so they would stop working. " +
                    (canMove ? QString("\"waypostd move\" takes them there")
                             : QString("Check database.url, or put the database back")) +
                    ". To go on without them, delete " + file.fileName() + u'.',
                "database.url");
}

void DatabaseMark::keep() {
    if (m_isCurrent || !m_database.lookUp(links::any).value_or(false)) return;
    m_isCurrent =
        m_database.lookUp([this](Sql& sql) { return write(m_dataDir, sql, m_database.name()); }).has_value();
}

Result<void> DatabaseMark::write(const QString& dataDir, Sql& database, const QString& name) {
    WAYPOST_TRY(const auto identity, installation::read(database));
    QSaveFile file(markIn(dataDir));
    if (identity && file.open(QIODevice::WriteOnly) &&
        file.write(identity->id + '\n' + name.toUtf8() + '\n') > 0 && file.flush() && file.commit())
        return {};
    return fail(ErrorKind::Internal, "file_unwritable",
                "Can't write " + file.fileName() + ": " + file.errorString() + u'.');
}

void DatabaseMark::forget(const QString& dataDir) {
    QFile::remove(markIn(dataDir));
}

} // namespace waypost
