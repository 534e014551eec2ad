#include "ui/panels/links/Catalog.h"

#include "ui/models/AllPages.h"

namespace waypost::ui {

Catalog::Catalog(Client& client, QWidget* shownWith)
    : m_client(client),
      m_poller(shownWith, std::chrono::seconds(5), [this](Poller::Ticket ticket) { ask(ticket); }) {}

// After a failure the lists stay as they were. The table of links reports what is wrong.
void Catalog::ask(Poller::Ticket ticket) {
    m_client.listDomains(this, [this](const Result<api::Page<api::Domain>>& domains) {
        if (!domains) return;
        QStringList hosts;
        for (const api::Domain& domain : domains->items) hosts << domain.host;
        if (std::exchange(m_hosts, hosts) != hosts) emit domainsChanged(hosts);
    });
    fetchAllPages<api::Tag>(
        [this](const QString& cursor, auto next) { m_client.listTags(cursor, this, std::move(next)); },
        [this, ticket](const Result<std::vector<api::Tag>>& tags) {
            if (!m_poller.accept(ticket) || !tags) return;
            QStringList names;
            for (const api::Tag& tag : *tags) names << tag.name;
            if (std::exchange(m_tags, names) != names) emit tagsChanged(names);
        });
}

} // namespace waypost::ui
