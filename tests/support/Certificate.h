#pragma once

#include <QStringList>
#include <QTemporaryDir>

namespace waypost::test {

// Makes `stem`.pem and `stem`.key with openssl, or ends the test. It signs itself, unless `options` say
// otherwise.
void issueCertificate(const QString& stem, const QStringList& options = {});

// A self-signed certificate for localhost and 127.0.0.1.
class Certificate {
public:
    Certificate() { renew(); }

    // Another, with another key, in the same files.
    void renew() const {
        issueCertificate(m_folder.filePath("server"),
                         {"-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1"});
    }

    [[nodiscard]] QString file() const { return m_folder.filePath("server.pem"); }
    [[nodiscard]] QString keyFile() const { return m_folder.filePath("server.key"); }
    // For a server that should speak HTTPS with it.
    [[nodiscard]] QStringList settings() const { return {"tls.cert=" + file(), "tls.key=" + keyFile()}; }

private:
    QTemporaryDir m_folder;
};

} // namespace waypost::test
