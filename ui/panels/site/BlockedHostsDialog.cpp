#include "ui/panels/site/BlockedHostsDialog.h"

#include "ui/kit/Banner.h"
#include "ui/kit/EmptyState.h"
#include "ui/kit/Format.h"
#include "ui/kit/Icons.h"
#include "ui/kit/TableCard.h"
#include "ui/models/AllPages.h"
#include "ui/models/LinkText.h"
#include "ui/panels/links/BulkChange.h"

namespace waypost::ui {

BlockedHostsDialog::BlockedHostsDialog(Client& client, QWidget* parent)
    : Dialog("blockedHostsDialog", tr("Blocked hosts"), parent), m_client(client), m_host(new QLineEdit),
      m_outcome(new Banner("hostsOutcome")),
      m_table(new TableCard("blockedHosts", tr("Blocked"), {{tr("Host, with its subdomains")}})) {
    setWidthInLines(36);
    offerClose();
    m_host->setPlaceholderText(tr("A host name, or a URL on it"));
    QPushButton* add = button("blockHost", tr("Block"), "primary");
    auto* entry = row(nullptr, spacing::near);
    entry->addWidget(m_form.addTextField("host", tr("No new link may lead to"), m_host), 1);
    entry->addWidget(Form::levelWithFields(add));
    m_table->setFixedHeight(fontMetrics().height() * 16);
    m_table->emptyState()->explain(icon("shield-check"), tr("No host is blocked"),
                                   tr("Block one to see the links that lead there, and to revoke them."));
    body()->addLayout(entry);
    body()->addWidget(m_table);
    body()->addWidget(m_outcome);

    m_table->addRowAction({"hostLinks", icon("link-45deg"), tr("Show its &links…"), tr("Links…"),
                           [this](const QString& host) { findLinks(host); }});
    m_table->addRowAction({"unblockHost", icon("arrow-counterclockwise"), tr("&Unblock"), tr("Unblock"),
                           [this](const QString& host) { unblock(host); }});
    add->setDefault(true);
    connect(add, &QPushButton::clicked, this, &BlockedHostsDialog::block);
    m_host->setFocus();
    load();
}

void BlockedHostsDialog::load() {
    m_client.listBlockedHosts(this, [this](const Result<api::Page<api::BlockedHost>>& hosts) {
        if (!hosts) {
            m_outcome->showMessage(Tone::Bad, hosts.error().detail, {tr("Retry"), [this] { load(); }});
            return;
        }
        QList<Row> rows;
        for (const api::BlockedHost& blocked : hosts->items) rows << Row{blocked.host, {{blocked.host}}};
        m_table->setRows(rows);
    });
}

void BlockedHostsDialog::block() {
    m_outcome->hide();
    m_client.blockHost(m_host->text().trimmed(), this, [this](const Result<api::BlockedHost>& blocked) {
        if (!blocked) {
            if (!m_form.showError(blocked.error())) m_outcome->showMessage(Tone::Bad, blocked.error().detail);
            return;
        }
        m_host->clear();
        load();
        findLinks(blocked->host);
    });
}

void BlockedHostsDialog::unblock(const QString& host) {
    m_client.unblockHost(host, this, [this, host](const Result<api::BlockedHost>& gone) {
        m_outcome->showMessage(gone ? Tone::Good : Tone::Bad,
                               gone ? tr("Unblocked %1. Revoked links stay revoked.").arg(host)
                                    : gone.error().detail);
        load();
    });
}

void BlockedHostsDialog::findLinks(const QString& host) {
    m_outcome->showMessage(Tone::Neutral, tr("Looking for links to %1…").arg(host));
    fetchAllPages<api::Link>(
        [this, host](const QString& cursor, auto next) {
            m_client.findLinks({.limit = api::Page<api::Link>::maxSize, .cursor = cursor, .host = host}, this,
                               std::move(next));
        },
        [this, host](Result<std::vector<api::Link>> links) {
            if (!links) {
                m_outcome->showMessage(
                    Tone::Bad,
                    tr("%1 is blocked, but its links can't be listed. %2").arg(host, links.error().detail));
                return;
            }
            // An expired or used-up link is offered too, since an edit could bring it back.
            std::erase_if(*links, [](const api::Link& link) { return link.status == LinkStatus::Revoked; });
            if (links->empty())
                m_outcome->showMessage(Tone::Good, tr("%1 is blocked, and no link leads there.").arg(host));
            else
                offerToRevoke(host, *links);
        });
}

void BlockedHostsDialog::offerToRevoke(const QString& host, const std::vector<api::Link>& links) {
    const int count = static_cast<int>(links.size());
    const QString finding = count == 1 ? tr("1 link leads to %1").arg(host)
                                       : tr("%Ln links lead to %1", nullptr, count).arg(host);
    m_outcome->showMessage(Tone::Warning, finding);
    QStringList names;
    QList<Row> rows;
    for (const api::Link& link : links) {
        names << link.name();
        rows << Row{link.name(),
                    {Cell::strong(LinkText::path(link.name())),
                     {LinkText::destination(link), link.title.value_or(QString())},
                     Cell::pill(LinkText::tone(link), LinkText::status(link)),
                     {Format::count(link.clicks)}}};
    }
    auto* table = new TableCard(
        "hostLinkTable", tr("Links"),
        {{tr("Link"), 8}, {tr("Destination")}, {tr("Status"), 5}, {tr("Clicks"), 4, Qt::AlignRight}});
    table->fitRows(6);
    table->setRows(rows);

    auto* question = new Dialog("hostLinksDialog", finding, this);
    question->setWidthInLines(46);
    question->offerClose();
    question->body()->addWidget(new Label(tr("The host is blocked, but that stops only new links. These go "
                                             "on redirecting unless you revoke them, and can be restored "
                                             "once it is unblocked."),
                                          TextStyle::Muted, 3));
    question->body()->addWidget(table);
    connect(question->addButton(
                "confirm", count == 1 ? tr("Revoke it") : tr("Revoke %Ln links", nullptr, count), "danger"),
            &QPushButton::clicked, question, &QDialog::accept);
    question->open();
    connect(question, &QDialog::accepted, this, [this, names] {
        m_outcome->showMessage(Tone::Neutral, tr("Revoking…"));
        // It belongs to the panel, so that closing this dialog does not leave it half done.
        connect(new BulkChange(m_client, BulkChange::Verb::Revoke, names, {}, parent()),
                &BulkChange::finished, this,
                [this](const BulkChange::Outcome& it) { m_outcome->showMessage(it.tone(), it.text()); });
    });
}

} // namespace waypost::ui
