#pragma once

#include <QObject>
#include <QUrl>

#include <functional>

// The keys of remote servers, in the desktop's keychain. Without one, nothing is kept anywhere.
namespace waypost::ui::keychain {

// `done` gets an empty key if there is none, or no keychain.
void read(const QUrl& server, QObject* owner, std::function<void(const QString& key)> done);
void write(const QUrl& server, const QString& key);
void remove(const QUrl& server);

} // namespace waypost::ui::keychain
