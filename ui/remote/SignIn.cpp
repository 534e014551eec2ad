#include "ui/remote/SignIn.h"

#include "server/client/ServerAddress.h"
#include "ui/kit/FormDialog.h"
#include "ui/remote/Keychain.h"

#include <QFontDatabase>

#include <algorithm>

namespace waypost::ui {

SignIn::SignIn(SavedConnections& saved, const QUrl& url, QWidget* window)
    : m_saved(saved), m_connection(saved.find(url)), m_window(window) {}

SignIn::~SignIn() {
    delete m_question;
}

void SignIn::start(const QString& key) {
    m_key = key;
    if (!exposesKey(m_connection.url) || m_connection.allowsPlainHttp) {
        findKey();
        return;
    }
    await(
        Dialog::confirm(m_window, tr("Send the key over plain HTTP?"),
                        tr("Anyone on the way to %1 could read it, and then act as you. Use https://, unless "
                           "you trust the whole network. Your answer holds for this connection only.")
                            .arg(m_connection.url.host()),
                        tr("Send it unencrypted")),
        tr("The key was not sent, because plain HTTP would expose it."), [this] {
            m_connection.allowsPlainHttp = true;
            findKey();
        });
}

void SignIn::findKey() {
    if (!m_key.isEmpty()) {
        tryKey();
        return;
    }
    keychain::read(m_connection.url, this, [this](const QString& key) {
        m_key = key;
        if (key.isEmpty())
            askForKey({});
        else
            tryKey();
    });
}

void SignIn::askForKey(const QString& objection) {
    auto* dialog = new FormDialog("signIn", tr("Your key for %1").arg(m_connection.url.toDisplayString()),
                                  tr("Connect"), m_window);
    auto* field = new QLineEdit;
    field->setEchoMode(QLineEdit::Password);
    dialog->body()->addWidget(dialog->form().addTextField("key", tr("API key"), field));
    dialog->body()->addWidget(new Label(tr("It is kept in your desktop's keychain. Where there is none, you "
                                           "are asked each time."),
                                        TextStyle::Caption, 3));
    if (!objection.isEmpty()) dialog->form().showError({.detail = objection, .field = "key"});
    connect(dialog, &FormDialog::submitted, this, [this, dialog, field] {
        const QString key = field->text().trimmed();
        Result<QString> checked = key;
        if (key.isEmpty() || std::ranges::any_of(key, [](QChar c) { return c <= u' ' || c > u'~'; }))
            checked =
                fail(ErrorKind::Invalid, "invalid_key", tr("Paste a key: one word, with no spaces."), "key");
        m_key = checked.value_or(QString());
        dialog->closingOn<QString>([](const QString& /*key*/) {})(checked);
    });
    field->setFocus();
    dialog->open();
    await(dialog, tr("No key was given."), [this] {
        m_keyWasTyped = true;
        tryKey();
    });
}

void SignIn::tryKey() {
    m_client = std::make_unique<Client>(m_connection.url, m_key, m_connection.pin);
    m_client->ownAccount(this, [this](const Result<api::Account>& account) { take(account); });
}

void SignIn::take(const Result<api::Account>& account) {
    if (account) {
        m_saved.save(m_connection);
        if (m_keyWasTyped) keychain::write(m_connection.url, m_key);
        emit succeeded({.url = m_connection.url, .key = m_key, .pin = m_connection.pin, .account = *account});
        return;
    }
    const Error& error = account.error();
    if (error.code == "certificate_self_signed")
        askToTrust(m_client->offeredFingerprint());
    else if (error.kind == ErrorKind::Unauthorized)
        askForKey(tr("The server refused the key. %1").arg(error.detail));
    else if (error.code == "certificate_changed")
        emit failed(tr("%1 Someone may be posing as the server. If you know that it has a new certificate, "
                       "forget this connection in the Server menu, and connect again.")
                        .arg(error.detail));
    else
        emit failed(error.detail);
}

void SignIn::askToTrust(const QString& fingerprint) {
    Dialog* question = Dialog::confirm(
        m_window, tr("Trust the self-signed certificate of %1?").arg(m_connection.url.authority()),
        tr("Your key has not been sent. Compare this SHA-256 fingerprint with the one that the server's "
           "operator gives you. From then on, any other certificate is refused."),
        tr("Trust it"));
    const qsizetype half = fingerprint.size() / 2;
    for (const auto& [name, part] : {std::pair{"fingerprintStart", fingerprint.left(half + 1)},
                                     std::pair{"fingerprintEnd", fingerprint.mid(half + 1)}}) {
        auto* line = new Label(part);
        line->setObjectName(name);
        line->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        question->body()->addWidget(line);
    }
    await(question, tr("The certificate was not trusted, so the key was not sent."), [this, fingerprint] {
        m_connection.pin = fingerprint;
        tryKey();
    });
}

void SignIn::await(Dialog* question, const QString& ifDeclined, std::function<void()> ifAccepted) {
    m_question = question;
    connect(question, &QDialog::accepted, this, std::move(ifAccepted));
    connect(question, &QDialog::rejected, this, [this, ifDeclined] { emit failed(ifDeclined); });
}

} // namespace waypost::ui
