#include "ui/remote/SavedConnections.h"

#include <algorithm>

namespace waypost::ui {

QList<Connection> SavedConnections::all() const {
    QList<Connection> connections;
    const int count = m_settings.beginReadArray("connections");
    for (int i = 0; i < count; ++i) {
        m_settings.setArrayIndex(i);
        connections << Connection{QUrl(m_settings.value("url").toString()),
                                  m_settings.value("pin").toString(),
                                  m_settings.value("plain_http").toBool()};
    }
    m_settings.endArray();
    return connections;
}

Connection SavedConnections::find(const QUrl& url) const {
    const QList<Connection> connections = all();
    const auto found = std::ranges::find(connections, url, &Connection::url);
    return found == connections.end() ? Connection{url} : *found;
}

void SavedConnections::save(const Connection& connection) {
    QList<Connection> connections = all();
    const auto found = std::ranges::find(connections, connection.url, &Connection::url);
    if (found == connections.end())
        connections << connection;
    else
        *found = connection;
    write(connections);
}

void SavedConnections::forget(const QUrl& url) {
    QList<Connection> connections = all();
    connections.removeIf([&](const Connection& each) { return each.url == url; });
    write(connections);
}

void SavedConnections::write(const QList<Connection>& connections) {
    m_settings.remove("connections");
    m_settings.beginWriteArray("connections");
    int index = 0;
    for (const Connection& connection : connections) {
        m_settings.setArrayIndex(index++);
        m_settings.setValue("url", connection.url.toString());
        m_settings.setValue("pin", connection.pin);
        m_settings.setValue("plain_http", connection.allowsPlainHttp);
    }
    m_settings.endArray();
    m_settings.sync();
}

} // namespace waypost::ui
