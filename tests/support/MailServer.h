#pragma once

#include "tests/support/Child.h"

#include <QJsonObject>
#include <QTemporaryDir>

namespace waypost::test {

// A real SMTP server on loopback: aiosmtpd. Python's email package decodes what it is sent.
class MailServer {
public:
    // `security` is none, starttls or tls. With a `login`, USER:PASSWORD, it takes mail from nobody else.
    explicit MailServer(const QString& security = "none", const QString& login = {});

    [[nodiscard]] quint16 port() const { return m_port; }
    // What makes a server send its mail here, without TLS or a login.
    [[nodiscard]] QStringList settings() const;
    // With TLS: the file of a self-signed certificate for 127.0.0.1. "server" is in use, and "other" is not.
    [[nodiscard]] QString certificate(const QString& name) const { return m_folder.filePath(name + ".pem"); }

    // The reply to each mail, such as "451 Busy". With "RCPT " before it, it refuses the recipient instead.
    void answer(const QByteArray& reply) const;
    // It keeps each mail, and says nothing until the next answer().
    void stall() const { answer("stall"); }
    void recover() const { answer("250 OK"); }

    // Oldest first, refused ones too. mail_server.py names the fields.
    [[nodiscard]] QList<QJsonObject> mails() const;
    // The valuesOf() each mail that it kept, sorted, with commas between.
    [[nodiscard]] QString accepted(const QString& fields) const;

private:
    QTemporaryDir m_folder;
    quint16 m_port = freePort();
    Child m_process;
};

} // namespace waypost::test
