#pragma once

#include "server/client/Client.h"
#include "ui/kit/Poller.h"

namespace waypost::ui {

// Keeps asking how the server is, whichever panel is open, and notices when it stops answering.
class ServerWatch : public QObject {
    Q_OBJECT

public:
    // With a remote key's role, it also notices when that key stops working or gets another role.
    ServerWatch(Client& client, std::optional<Role> remoteRole, QWidget* shownWith);

    // Never any for a member, who may not read it.
    [[nodiscard]] const std::optional<api::Overview>& lastAnswer() const { return m_lastAnswer; }
    [[nodiscard]] Time lastHeardAt() const { return m_lastHeardAt; }
    // Why the last answer is out of date, if it is.
    [[nodiscard]] const std::optional<QString>& trouble() const { return m_trouble; }

signals:
    void changed();
    void keyChanged();

private:
    void ask(Poller::Ticket ticket);
    void askForOverview(Poller::Ticket ticket);
    void finish(Poller::Ticket ticket, const Result<std::optional<api::Overview>>& answer);
    void setTrouble(std::optional<QString> trouble);

    Client& m_client;
    std::optional<Role> m_remoteRole;
    std::optional<api::Overview> m_lastAnswer;
    Time m_lastHeardAt = toTime(QDateTime::currentDateTimeUtc());
    std::optional<QString> m_trouble;
    QTimer m_patience;
    Poller m_poller;
};

} // namespace waypost::ui
