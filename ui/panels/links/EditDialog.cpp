#include "ui/panels/links/EditDialog.h"

#include "server/domain/Destination.h"
#include "ui/kit/Banner.h"
#include "ui/kit/CheckBox.h"
#include "ui/kit/DropDown.h"
#include "ui/models/LinkText.h"
#include "ui/panels/links/ExpiryEdit.h"

namespace waypost::ui {
namespace {

template <class T>
api::Change<T> changeBetween(const std::optional<T>& before, const std::optional<T>& after) {
    return before == after ? api::Change<T>() : api::Change<T>::to(after);
}

} // namespace

EditDialog::EditDialog(Client& client, const api::Link& link, QWidget* parent)
    : Dialog("editDialog", tr("Edit %1").arg(LinkText::path(link.shortCode)), parent), m_client(client),
      m_problem(new Banner("editProblem")), m_url(new QLineEdit), m_title(new QLineEdit),
      m_expiry(new ExpiryEdit), m_redirect(new ChoiceBox), m_strict(new CheckBox(tr("Strict"))) {
    m_strict->setObjectName("strict");
    m_title->setPlaceholderText(tr("Optional, to find the link by"));
    for (const int status : {302, 307, 301, 308}) m_redirect->addItem(LinkText::redirect(status), status);
    body()->addWidget(m_problem);
    body()->addWidget(m_form.addTextField("long_url", tr("Destination"), m_url));
    body()->addWidget(m_form.addTextField("title", tr("Title"), m_title));
    body()->addWidget(m_form.addField("expiry_date", tr("Expires"), m_expiry));
    body()->addWidget(m_form.addField("redirect_status", tr("Redirect"), m_redirect));
    auto* strictness = column(nullptr, 0);
    strictness->addWidget(m_strict);
    strictness->addWidget(new Label(LinkText::strictMeaning(), TextStyle::Caption, 4));
    body()->addLayout(strictness);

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
    m_title->setText(link.title.value_or(QString()));
    m_expiry->setExpiry(link.expiresAt);
    m_loadedExpiry = m_expiry->expiryText();
    m_redirect->setCurrentIndex(m_redirect->findData(link.redirectStatus));
    m_strict->setChecked(link.strict);
}

void EditDialog::loadLatest() {
    m_client.showLink(m_link.shortCode, this, [this](const Result<api::Link>& link) {
        if (link)
            load(*link);
        else
            showError(link.error());
    });
}

void EditDialog::save() {
    if (m_saving) return;
    const QString title = m_title->text().trimmed();
    const api::EditLink edit{
        .longUrl = changeBetween<QString>(m_link.longUrl, withDefaultScheme(m_url->text())),
        .expiryDate = changeBetween(m_loadedExpiry, m_expiry->expiryText()),
        .title = changeBetween(m_link.title, title.isEmpty() ? std::nullopt : std::optional(title)),
        .redirectStatus = changeBetween<int>(m_link.redirectStatus, m_redirect->currentData().toInt()),
        .strict = changeBetween<bool>(m_link.strict, m_strict->isChecked()),
    };
    if (api::encode(edit).toObject().isEmpty()) {
        accept();
        return;
    }

    m_form.clearErrors();
    m_problem->hide();
    m_saving = true;
    m_client.editLink(m_link.shortCode, edit, m_link.version, this,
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
