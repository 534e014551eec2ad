#pragma once

#include "server/client/Client.h"
#include "ui/kit/Poller.h"

namespace waypost::ui {

// The tags and short domains that there are to choose from, kept up to date while a widget is on screen.
class Catalog : public QObject {
    Q_OBJECT

public:
    Catalog(Client& client, QWidget* shownWith);

    void refresh() { m_poller.pollNow(); }

signals:
    void tagsChanged(const QStringList& tags);
    // The default one first.
    void domainsChanged(const QStringList& hosts);

private:
    void ask(Poller::Ticket ticket);

    Client& m_client;
    QStringList m_tags;
    QStringList m_hosts;
    Poller m_poller;
};

} // namespace waypost::ui
