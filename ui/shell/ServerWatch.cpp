#include "ui/shell/ServerWatch.h"

namespace waypost::ui {

using namespace std::chrono_literals;

ServerWatch::ServerWatch(Client& client, std::optional<Role> remoteRole, QWidget* shownWith)
    : m_client(client), m_remoteRole(remoteRole),
      m_poller(shownWith, 2s, [this](Poller::Ticket ticket) { ask(ticket); }) {
    // A frozen server keeps its connections open, and the client gives it half a minute.
    m_patience.setSingleShot(true);
    m_patience.setInterval(3s);
    connect(&m_patience, &QTimer::timeout, this, [this] { setTrouble(tr("The server is not answering.")); });
}

void ServerWatch::ask(Poller::Ticket ticket) {
    m_patience.start();
    if (!m_remoteRole) {
        askForOverview(ticket);
        return;
    }
    m_client.ownAccount(this, [this, ticket](const Result<api::Account>& account) {
        if (account ? account->role != m_remoteRole : account.error().kind == ErrorKind::Unauthorized)
            emit keyChanged();
        else if (!account)
            finish(ticket, fail(account.error()));
        else if (account->role == Role::Member)
            finish(ticket, std::optional<api::Overview>());
        else
            askForOverview(ticket);
    });
}

void ServerWatch::askForOverview(Poller::Ticket ticket) {
    m_client.overview({5s}, this, [this, ticket](const Result<api::Overview>& overview) {
        finish(ticket, overview.map([](const api::Overview& it) { return std::optional(it); }));
    });
}

void ServerWatch::finish(Poller::Ticket ticket, const Result<std::optional<api::Overview>>& answer) {
    m_patience.stop();
    if (!m_poller.accept(ticket)) return;
    if (answer) {
        m_lastAnswer = *answer;
        m_lastHeardAt = toTime(QDateTime::currentDateTimeUtc());
    }
    setTrouble(answer ? std::nullopt : std::optional(answer.error().detail));
}

void ServerWatch::setTrouble(std::optional<QString> trouble) {
    m_trouble = std::move(trouble);
    emit changed();
}

} // namespace waypost::ui
