#include "server/runtime/DatabaseMark.h"

#include "server/storage/InstallationTable.h"
#include "server/storage/LinkTable.h"

#include <QFile>
#include <QSaveFile>

namespace waypost {

using namespace storage;

Result<void> DatabaseMark::check() {
    QFile file(m_path);
    if (!file.open(QIODevice::ReadOnly)) return {};
    const QByteArray id = file.readLine().trimmed();
    const QString name = QString::fromUtf8(file.readLine().trimmed());
    WAYPOST_TRY(const auto identity, m_database.lookUp(installation::read));
    if (identity && identity->id == id) {
        m_isCurrent = name == m_database.name();
        return {};
    }
    return fail(ErrorKind::Conflict, "database_changed",
                "This server's links were in the database " + name + ", and the one now at " +
                    m_database.name() +
                    (identity ? QString(" is another installation's") : QString(" is empty")) +
                    ", so they would stop working. Check database.url, or put the database back. To go on "
                    "without them, delete " +
                    m_path + u'.',
                "database.url");
}

void DatabaseMark::keep() {
    if (m_isCurrent || !m_database.lookUp(links::any).value_or(false)) return;
    const auto identity = m_database.lookUp(installation::read).value_or(std::nullopt);
    QSaveFile file(m_path);
    if (!identity || !file.open(QIODevice::WriteOnly)) return;
    file.write(identity->id + '\n' + m_database.name().toUtf8() + '\n');
    m_isCurrent = file.commit();
}

} // namespace waypost
