#pragma once

#include "server/client/Client.h"
#include "ui/kit/Poller.h"

namespace waypost::ui {

// Keeps asking how the server is, whichever panel is open, and notices when it stops answering.
class ServerWatch : public QObject {
    Q_OBJECT

public:
    ServerWatch(Client& client, QWidget* shownWith);

    [[nodiscard]] const std::optional<api::Overview>& lastAnswer() const { return m_lastAnswer; }
    [[nodiscard]] Time lastHeardAt() const { return m_lastHeardAt; }
    // Why the last answer is out of date, if it is.
    [[nodiscard]] const std::optional<QString>& trouble() const { return m_trouble; }

signals:
    void changed();

private:
    void ask(Poller::Ticket ticket);
    void setTrouble(std::optional<QString> trouble);

    Client& m_client;
    std::optional<api::Overview> m_lastAnswer;
    Time m_lastHeardAt = toTime(QDateTime::currentDateTimeUtc());
    std::optional<QString> m_trouble;
    QTimer m_patience;
    Poller m_poller;
};

} // namespace waypost::ui
