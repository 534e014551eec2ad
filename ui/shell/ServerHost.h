#pragma once

#include "server/api/AccountTypes.h"
#include "server/base/Result.h"

#include <QObject>
#include <QUrl>

namespace waypost::ui {

// How to reach a server's API.
struct ServerAccess {
    QUrl url;
    QString key;
    bool embedded = false; // it stops when the window closes
    QString pin;           // see Client
    // Whose key it is, on a remote server. This computer's is always reached as an admin.
    std::optional<api::Account> account;

    [[nodiscard]] Role role() const { return account ? account->role : Role::Admin; }
};

// Gives the window a server to show. Neither call blocks.
class ServerHost : public QObject {
    Q_OBJECT

public:
    // Answers with ready() or failed().
    virtual void start() = 0;
    // Answers with stopped(), whether or not there was anything to stop.
    virtual void stop() = 0;

signals:
    void ready(const waypost::ui::ServerAccess& access);
    void failed(const waypost::Error& error);
    void stopped();
};

} // namespace waypost::ui
