#include "tests/support/MailServer.h"

#include "tests/support/Answers.h"
#include "tests/support/Fixtures.h"

#include <QJsonDocument>
#include <QSaveFile>

namespace waypost::test {

MailServer::MailServer(const QString& security, const QString& login) {
    giveToChildren(m_folder.path());
    recover();
    const QString log = m_folder.filePath("log");
    const QStringList selfSigned =
        QString("req -x509 -noenc -newkey ed25519 -subj /CN=mail -addext subjectAltName=IP:127.0.0.1")
            .split(u' ');
    if (security != "none")
        for (const QString& name : QStringList{"server", "other"})
            m_process.run("openssl",
                          selfSigned + QStringList{"-out", certificate(name), "-keyout",
                                                   m_folder.filePath(name + ".key")},
                          log);

    // As text, since a Child may not be allowed into the checkout. Debian's aiosmtpd is for Debian's Python.
    const QString script = QString::fromUtf8(readFile(sourcePath("tests/support/mail_server.py")));
    m_process.start("/usr/bin/python3",
                    {"-Ic", script, m_folder.path(), QString::number(m_port), security, login}, log);
    m_process.waitUntil([this] { return QFile::exists(m_folder.filePath("mails")); });
}

QStringList MailServer::settings() const {
    return {"mail.url=smtp://127.0.0.1:" + QString::number(m_port), "mail.from=links@example.org"};
}

void MailServer::answer(const QByteArray& reply) const {
    QSaveFile order(m_folder.filePath("order"));
    if (!order.open(QIODevice::WriteOnly) || order.write(reply) < 0 ||
        !order.setPermissions(order.permissions() | QFile::ReadOther) || !order.commit())
        qFatal("Can't write %s", qUtf8Printable(order.fileName()));
}

QList<QJsonObject> MailServer::mails() const {
    QByteArrayList lines = readFile(m_folder.filePath("mails")).split('\n');
    lines.removeLast(); // empty, or still being written
    QList<QJsonObject> mails;
    for (const QByteArray& line : lines) mails << QJsonDocument::fromJson(line).object();
    return mails;
}

QString MailServer::accepted(const QString& fields) const {
    QStringList kept;
    for (const QJsonObject& mail : mails())
        if (mail["kept"].toBool()) kept << valuesOf(mail, fields);
    kept.sort();
    return kept.join(", ");
}

} // namespace waypost::test
