#include "ui/panels/links/EditDialog.h"

#include "ui/kit/Banner.h"
#include "ui/kit/DropDown.h"
#include "ui/models/LinkText.h"
#include "ui/panels/links/ExpiryEdit.h"
#include "ui/panels/links/LinkOptions.h"

namespace waypost::ui {
namespace {

template <class T>
api::Change<T> changeBetween(const std::optional<T>& before, const std::optional<T>& after) {
    return before == after ? api::Change<T>() : api::Change<T>::to(after);
}

} // namespace

EditDialog::EditDialog(Client& client, const api::Link& link, QWidget* parent)
    : Dialog("editDialog", tr("Edit %1").arg(LinkText::path(link.name())), parent), m_client(client),
      m_problem(new Banner("editProblem")), m_url(new QLineEdit), m_expiry(new ExpiryEdit),
      m_redirect(new ChoiceBox), m_options(new LinkOptions(m_form, m_url)) {
    setWidthInLines(50);
    for (const int status : {302, 307, 301, 308}) m_redirect->addItem(LinkText::redirect(status), status);
    body()->addWidget(m_problem);
    body()->addWidget(m_form.addTextField("long_url", tr("Destination"), m_url));
    auto* behaviour = row(nullptr, spacing::near + 2);
    behaviour->addWidget(m_form.addField("expiry_date", tr("Expires"), m_expiry), 1);
    behaviour->addWidget(m_form.addField("redirect_status", tr("Redirect"), m_redirect), 1);
    body()->setSpacing(spacing::near);
    body()->addLayout(behaviour);
    body()->addWidget(m_options);

    QPushButton* saveButton = addButton("save", tr("Save"), "primary");
    saveButton->setDefault(true);
    connect(saveButton, &QPushButton::clicked, this, &EditDialog::save);
    load(link);
    m_url->setFocus();
}

void EditDialog::load(const api::Link& link) {
    m_link = link;
    m_url->setText(link.longUrl.value_or(QString()));
    m_url->setCursorPosition(0);
    m_expiry->setExpiry(link.expiresAt);
    m_loadedExpiry = m_expiry->expiryText();
    m_redirect->setCurrentIndex(m_redirect->findData(link.redirectStatus));
    m_options->load(link);
}

void EditDialog::loadLatest() {
    m_client.showLink(m_link.name(), this, [this](const Result<api::Link>& link) {
        if (link)
            load(*link);
        else
            showError(link.error());
    });
}

api::EditLink EditDialog::editTo(const api::CreateLink& wanted) const {
    return {
        .longUrl = changeBetween(m_link.longUrl, wanted.longUrl),
        .expiryDate = changeBetween(m_loadedExpiry, m_expiry->expiryText()),
        .title = changeBetween(m_link.title, wanted.title),
        .redirectStatus = changeBetween<int>(m_link.redirectStatus, m_redirect->currentData().toInt()),
        .strict = changeBetween<bool>(m_link.strict, wanted.strict),
        .tags = changeBetween<api::Tags>(m_link.tags, wanted.tags),
        .password = {wanted.password || m_options->removesPassword(), wanted.password},
        .maxClicks = changeBetween(m_link.maxClicks, wanted.maxClicks),
        .forwardQuery = changeBetween<bool>(m_link.forwardQuery, wanted.forwardQuery),
    };
}

void EditDialog::save() {
    if (m_saving) return;
    m_form.clearErrors();
    m_problem->hide();
    const Result<api::CreateLink> wanted = m_options->values();
    if (!wanted) {
        showError(wanted.error());
        return;
    }
    const api::EditLink edit = editTo(*wanted);
    if (api::encode(edit).toObject().isEmpty()) {
        accept();
        return;
    }

    m_saving = true;
    m_client.editLink(m_link.name(), edit, m_link.version, this,
                      [this](const Result<api::ChangedLink>& change) {
                          m_saving = false;
                          if (!change) {
                              showError(change.error());
                              return;
                          }
                          emit saved(*change);
                          accept();
                      });
}

void EditDialog::showError(const Error& error) {
    if (error.kind == ErrorKind::Stale)
        m_problem->showMessage(Tone::Warning,
                               tr("Not saved: this link was changed while you were editing it."),
                               {tr("Load the latest"), [this] { loadLatest(); }});
    else if (!m_form.showError(error))
        m_problem->showMessage(Tone::Bad, error.detail);
}

} // namespace waypost::ui
