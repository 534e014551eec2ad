#pragma once

#include "server/client/Client.h"
#include "ui/remote/SavedConnections.h"
#include "ui/shell/ServerHost.h"

#include <QPointer>

namespace waypost::ui {

class Dialog;

// One attempt to get into a remote server. It asks the user what it must: whether plain HTTP will do, for
// the key, and whether to trust a self-signed certificate. Deleting it gives the attempt up.
class SignIn : public QObject {
    Q_OBJECT

public:
    SignIn(SavedConnections& saved, const QUrl& url, QWidget* window);
    ~SignIn() override;
    Q_DISABLE_COPY_MOVE(SignIn)

    // Without a key, it looks in the keychain and then asks.
    void start(const QString& key = {});

signals:
    void succeeded(const waypost::ui::ServerAccess& access);
    void failed(const QString& reason);

private:
    void findKey();
    void askForKey(const QString& objection);
    void tryKey();
    void take(const Result<api::Account>& account);
    void askToTrust(const QString& fingerprint);
    void await(Dialog* question, const QString& ifDeclined, std::function<void()> ifAccepted);

    SavedConnections& m_saved;
    Connection m_connection;
    QWidget* m_window;
    QString m_key;
    bool m_keyWasTyped = false;
    std::unique_ptr<Client> m_client;
    QPointer<Dialog> m_question;
};

} // namespace waypost::ui
