#pragma once

#include <QSettings>
#include <QUrl>

namespace waypost::ui {

// A remote server, and what the user has decided about it. Its key is in the keychain or nowhere.
struct Connection {
    QUrl url;
    QString pin; // the fingerprint of its self-signed certificate
    bool allowsPlainHttp = false;
};

// The remote servers that have been connected to, kept in the console's settings.
class SavedConnections {
public:
    explicit SavedConnections(QSettings& settings) : m_settings(settings) {}

    [[nodiscard]] QList<Connection> all() const;
    // A new one, which trusts nothing, if that address is not saved.
    [[nodiscard]] Connection find(const QUrl& url) const;
    void save(const Connection& connection);
    void forget(const QUrl& url);

private:
    void write(const QList<Connection>& connections);

    QSettings& m_settings;
};

} // namespace waypost::ui
