#include "ui/panels/site/DomainsDialog.h"

#include "server/domain/Destination.h"
#include "ui/kit/Banner.h"
#include "ui/kit/FormDialog.h"
#include "ui/kit/Icons.h"
#include "ui/kit/TableCard.h"

namespace waypost::ui {
namespace {

api::Change<QString> targetIn(const QLineEdit* field) {
    const QString url = withDefaultScheme(field->text());
    return api::Change<QString>::to(url.isEmpty() ? std::nullopt : std::optional(url));
}

} // namespace

DomainsDialog::DomainsDialog(Client& client, QWidget* parent)
    : Dialog("domainsDialog", tr("Short domains"), parent), m_client(client),
      m_outcome(new Banner("domainsOutcome")),
      m_table(new TableCard("domains", tr("Domains"),
                            {{tr("Domain")}, {tr("Its root leads to")}, {tr("Unknown codes lead to")}})) {
    setWidthInLines(46);
    offerClose();
    m_table->setFixedHeight(fontMetrics().height() * 16);
    body()->addWidget(new Label(tr("Each domain has codes of its own. Point its DNS name at this server. A "
                                   "host that is not listed gets the default domain."),
                                TextStyle::Muted, 3));
    body()->addWidget(m_table);
    body()->addWidget(m_outcome);
    m_table->addPlainAction("addDomain", icon("plus-lg"), tr("&Add a domain…"), tr("Add…"),
                            [this] { edit({}); });
    m_table->addRowAction({"editDomain", icon("pencil"), tr("&Edit…"), tr("Edit…"),
                           [this](const QString& host) { edit(m_domains.value(host)); }});
    m_table->addRowAction({"removeDomain", icon("trash3"), tr("&Remove"), tr("Remove"),
                           [this](const QString& host) { remove(host); },
                           [this](const QString& host) { return !m_domains.value(host).isDefault; }});
    load();
}

void DomainsDialog::load() {
    m_client.listDomains(this, [this](const Result<api::Page<api::Domain>>& domains) {
        if (!domains) {
            m_outcome->showMessage(Tone::Bad, domains.error().detail, {tr("Retry"), [this] { load(); }});
            return;
        }
        QList<Row> rows;
        for (const api::Domain& domain : domains->items) {
            m_domains.insert(domain.host, domain);
            rows << Row{domain.host,
                        {Cell::strong(domain.host, domain.isDefault ? tr("Default") : QString()),
                         {domain.rootUrl.value_or(tr("Waypost's own page"))},
                         {domain.notFoundUrl.value_or(tr("Waypost's 404 page"))}}};
        }
        m_table->setRows(rows);
    });
}

void DomainsDialog::edit(const std::optional<api::Domain>& domain) {
    auto* dialog =
        new FormDialog("domainDialog", domain ? tr("Edit %1").arg(domain->host) : tr("Add a domain"),
                       domain ? tr("Save") : tr("Add"), this);
    const auto addField = [dialog](const QString& name, const QString& caption, const QString& hint,
                                   const std::optional<QString>& text) {
        auto* field = new QLineEdit(text.value_or(QString()));
        field->setPlaceholderText(hint);
        dialog->body()->addWidget(dialog->form().addTextField(name, caption, field));
        return field;
    };
    const api::Domain before = domain.value_or(api::Domain());
    QLineEdit* host = domain ? nullptr : addField("host", tr("Host name"), tr("go.example.org"), {});
    QLineEdit* root = addField("root_url", tr("Its root leads to"), tr("Optional"), before.rootUrl);
    const QLineEdit* notFound =
        addField("not_found_url", tr("Unknown codes lead to"), tr("Optional"), before.notFoundUrl);

    connect(dialog, &FormDialog::submitted, this, [this, dialog, host, root, notFound, name = before.host] {
        const api::EditDomain targets{targetIn(root), targetIn(notFound)};
        const auto done = dialog->closingOn<api::Domain>(
            [this](const api::Domain& saved) { report(Tone::Good, tr("Saved %1.").arg(saved.host)); });
        if (host == nullptr)
            m_client.editDomain(name, targets, dialog, done);
        else
            m_client.createDomain({targets, host->text().trimmed()}, dialog, done);
    });
    (host == nullptr ? root : host)->setFocus();
    dialog->open();
}

// It asks no question: the server refuses to remove a domain that has links.
void DomainsDialog::remove(const QString& host) {
    m_client.removeDomain(host, this, [this, host](const Result<api::Domain>& removed) {
        report(removed ? Tone::Good : Tone::Bad,
               removed ? tr("Removed %1.").arg(host) : removed.error().detail);
    });
}

void DomainsDialog::report(Tone tone, const QString& text) {
    m_outcome->showMessage(tone, text);
    load();
}

} // namespace waypost::ui
