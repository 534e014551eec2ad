#include "ui/panels/links/CreateBox.h"

#include "ui/kit/DropDown.h"
#include "ui/panels/links/ExpiryEdit.h"
#include "ui/panels/links/LinkOptions.h"

#include <QKeyEvent>

namespace waypost::ui {

CreateBox::CreateBox(Client& client)
    : m_client(client), m_url(new QLineEdit), m_domain(new ChoiceBox), m_alias(new QLineEdit),
      m_expiry(new ExpiryEdit), m_more(button("moreOptions", {}, "toggle")),
      m_options(new LinkOptions(m_form, m_url)) {
    setObjectName("createBox");
    m_domain->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_domain->setMaximumWidth(fontMetrics().height() * 11);
    m_more->setIcon(icon("sliders"));
    m_more->setIconSize({14, 14});
    m_more->setCheckable(true);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_url->setPlaceholderText(tr("Paste a long URL and press Enter"));
    m_alias->setPlaceholderText(tr("Optional"));
    auto* shorten = button("shorten", tr("Shorten"), "primary");

    auto* fields = row(nullptr, spacing::near + 2);
    body()->addLayout(fields);
    body()->setContentsMargins(spacing::card, spacing::gap - 2, spacing::card, spacing::gap);
    fields->addWidget(m_form.addTextField("long_url", tr("Destination"), m_url), 5);
    fields->addWidget(m_form.addField("domain", tr("Domain"), m_domain));
    fields->addWidget(m_form.addTextField("custom_alias", tr("Alias"), m_alias), 2);
    fields->addWidget(m_form.addField("expiry_date", tr("Expires"), m_expiry));
    fields->addWidget(Form::levelWithFields(m_more));
    fields->addWidget(Form::levelWithFields(shorten));
    body()->addWidget(m_options);
    m_options->hide();
    setDomains({});
    countOptions();
    setFocusProxy(m_url);

    connect(shorten, &QPushButton::clicked, this, &CreateBox::submit);
    connect(m_expiry, &ExpiryEdit::changed, this, [this] { m_form.clearErrors(); });
    connect(m_more, &QPushButton::toggled, m_options, &QWidget::setVisible);
    connect(m_options, &LinkOptions::changed, this, &CreateBox::countOptions);
}

void CreateBox::setDomains(const QStringList& hosts) {
    const QString chosen = m_domain->currentText();
    m_domain->clear();
    m_domain->addItems(hosts);
    m_domain->setCurrentText(chosen);
    m_domain->parentWidget()->setVisible(hosts.size() > 1);
}

// Options apply even while they are folded away, so the button says that there are some.
void CreateBox::countOptions() {
    const int count = m_options->countOfChosen();
    m_more->setText(u' ' + (count == 0 ? tr("Options") : tr("Options (%Ln)", nullptr, count)));
}

// Every field leaves Enter to its parent.
void CreateBox::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        Card::keyPressEvent(event);
    else if (m_more->hasFocus())
        m_more->click();
    else
        submit();
}

void CreateBox::submit() {
    if (m_busy) return;
    m_form.clearErrors();
    Result<api::CreateLink> request = m_options->values();
    if (!request) {
        showError(request.error());
        return;
    }
    request->expiryDate = m_expiry->expiryText();
    if (const QString alias = m_alias->text().trimmed(); !alias.isEmpty()) request->customAlias = alias;
    if (m_domain->currentIndex() > 0) request->domain = m_domain->currentText();

    setBusy(true);
    m_client.createLink(*request, this, [this](const Result<api::Link>& link) {
        setBusy(false);
        if (!link) {
            showError(link.error());
            return;
        }
        m_url->clear();
        m_alias->clear();
        m_options->clear();
        m_expiry->setExpiry(std::nullopt);
        if (isAncestorOf(window()->focusWidget())) m_url->setFocus();
        emit created(*link);
    });
}

void CreateBox::showError(const Error& error) {
    if (!error.field.isEmpty() && m_options->findChild<QWidget*>(error.field) != nullptr)
        m_more->setChecked(true);
    if (!m_form.showError(error)) emit failed(error);
}

// Read-only rather than disabled, which would send the focus elsewhere.
void CreateBox::setBusy(bool busy) {
    m_busy = busy;
    m_url->setReadOnly(busy);
    m_alias->setReadOnly(busy);
}

} // namespace waypost::ui
