#include "ui/panels/links/CreateBox.h"

#include "server/domain/Destination.h"
#include "ui/kit/CheckBox.h"
#include "ui/models/LinkText.h"
#include "ui/panels/links/ExpiryEdit.h"

#include <QKeyEvent>

namespace waypost::ui {

CreateBox::CreateBox(Client& client)
    : m_client(client), m_url(new QLineEdit), m_alias(new QLineEdit), m_expiry(new ExpiryEdit),
      m_strict(new CheckBox(tr("Strict"))) {
    m_strict->setObjectName("strict");
    m_strict->setToolTip(plainToolTip(LinkText::strictMeaning()));
    setObjectName("createBox");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_url->setPlaceholderText(tr("Paste a long URL and press Enter"));
    m_alias->setPlaceholderText(tr("Optional"));
    auto* shorten = button("shorten", tr("Shorten"), "primary");

    auto* fields = row(nullptr, spacing::near + 2);
    body()->addLayout(fields);
    body()->setContentsMargins(spacing::card, spacing::gap - 2, spacing::card, spacing::gap);
    fields->addWidget(m_form.addTextField("long_url", tr("Destination"), m_url), 5);
    fields->addWidget(m_form.addTextField("custom_alias", tr("Alias"), m_alias), 2);
    fields->addWidget(m_form.addField("expiry_date", tr("Expires"), m_expiry));
    fields->addWidget(Form::levelWithFields(m_strict));
    fields->addWidget(Form::levelWithFields(shorten));
    setFocusProxy(m_url);

    connect(shorten, &QPushButton::clicked, this, &CreateBox::submit);
    connect(m_expiry, &ExpiryEdit::changed, this, [this] { m_form.clearErrors(); });
}

// Every field leaves Enter to its parent.
void CreateBox::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        submit();
    else
        Card::keyPressEvent(event);
}

void CreateBox::submit() {
    if (m_busy) return;
    m_form.clearErrors();
    api::CreateLink request{.longUrl = withDefaultScheme(m_url->text()),
                            .expiryDate = m_expiry->expiryText(),
                            .strict = m_strict->isChecked()};
    if (const QString alias = m_alias->text().trimmed(); !alias.isEmpty()) request.customAlias = alias;
    if (request.longUrl == QString()) {
        m_form.showError({.detail = tr("Paste the URL that the link should lead to."), .field = "long_url"});
        return;
    }

    setBusy(true);
    m_client.createLink(request, this, [this](const Result<api::Link>& link) {
        setBusy(false);
        if (!link) {
            if (!m_form.showError(link.error())) emit failed(link.error());
            return;
        }
        m_url->clear();
        m_alias->clear();
        m_strict->setChecked(false);
        m_expiry->setExpiry(std::nullopt);
        if (isAncestorOf(window()->focusWidget())) m_url->setFocus();
        emit created(*link);
    });
}

// Read-only rather than disabled, which would send the focus elsewhere.
void CreateBox::setBusy(bool busy) {
    m_busy = busy;
    m_url->setReadOnly(busy);
    m_alias->setReadOnly(busy);
}

} // namespace waypost::ui
