#include "ui/shell/ServerWatch.h"

namespace waypost::ui {

using namespace std::chrono_literals;

ServerWatch::ServerWatch(Client& client, QWidget* shownWith)
    : m_client(client), m_poller(shownWith, 2s, [this](Poller::Ticket ticket) { ask(ticket); }) {
    // A frozen server keeps its connections open, and the client gives it half a minute.
    m_patience.setSingleShot(true);
    m_patience.setInterval(3s);
    connect(&m_patience, &QTimer::timeout, this, [this] { setTrouble(tr("The server is not answering.")); });
}

void ServerWatch::ask(Poller::Ticket ticket) {
    m_patience.start();
    m_client.overview({5s}, this, [this, ticket](const Result<api::Overview>& overview) {
        m_patience.stop();
        if (!m_poller.accept(ticket)) return;
        if (overview) {
            m_lastAnswer = *overview;
            m_lastHeardAt = toTime(QDateTime::currentDateTimeUtc());
        }
        setTrouble(overview ? std::nullopt : std::optional(overview.error().detail));
    });
}

void ServerWatch::setTrouble(std::optional<QString> trouble) {
    m_trouble = std::move(trouble);
    emit changed();
}

} // namespace waypost::ui
