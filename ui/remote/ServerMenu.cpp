#include "ui/remote/ServerMenu.h"

#include "server/client/ServerAddress.h"
#include "ui/kit/FormDialog.h"
#include "ui/remote/Keychain.h"

#include <QActionGroup>

namespace waypost::ui {

ServerMenu::ServerMenu(SavedConnections& saved, QWidget* window)
    : QMenu(tr("&Server"), window), m_saved(saved), m_servers(new QActionGroup(this)),
      m_separator(addSeparator()), m_forget(new QAction(tr("&Forget this connection…"), this)) {
    addAction(tr("&Connect to a server…"), this, &ServerMenu::askForAddress)->setObjectName("connect");
    addAction(m_forget);
    m_forget->setObjectName("forgetConnection");
    connect(m_forget, &QAction::triggered, this, &ServerMenu::askToForget);
    // Queued, because a switch makes the entries anew.
    connect(m_servers, &QActionGroup::triggered, this, [this](const QAction* entry) {
        QMetaObject::invokeMethod(
            this, [this, url = entry->data().toUrl()] { emit chosen(url); }, Qt::QueuedConnection);
    });
}

void ServerMenu::setCurrent(const QUrl& url) {
    m_current = url;
    qDeleteAll(m_servers->actions());
    const auto add = [this](const QString& name, const QString& text, const QUrl& server) {
        QAction* entry = m_servers->addAction(text);
        entry->setObjectName(name);
        entry->setData(server);
        entry->setCheckable(true);
        entry->setChecked(server == m_current);
        insertAction(m_separator, entry);
    };
    add("thisComputer", tr("&This computer"), {});
    m_forget->setEnabled(false);
    for (const Connection& each : m_saved.all()) {
        add(each.url.toString(), each.url.toDisplayString().replace(u'&', "&&"), each.url);
        if (each.url == url) m_forget->setEnabled(true);
    }
}

void ServerMenu::askForAddress() {
    auto* dialog = new FormDialog("connectDialog", tr("Connect to a server"), tr("Connect"), parentWidget());
    auto* field = new QLineEdit;
    field->setPlaceholderText(tr("https://go.example.org"));
    dialog->body()->addWidget(dialog->form().addTextField("address", tr("Address"), field));
    connect(dialog, &FormDialog::submitted, this, [this, dialog, field] {
        const QString typed = field->text().trimmed();
        Result<QUrl> url = QUrl(typed.contains("://") ? typed : "https://" + typed, QUrl::StrictMode);
        if (!isServerAddress(*url))
            url = fail(ErrorKind::Invalid, "invalid_address",
                       tr("Give a server's address, like https://go.example.org."), "address");
        dialog->closingOn<QUrl>([this](const QUrl& server) { emit chosen(server); })(url);
    });
    field->setFocus();
    dialog->open();
}

void ServerMenu::askToForget() {
    const Dialog* question = Dialog::confirm(
        parentWidget(), tr("Forget %1?").arg(m_current.toDisplayString()),
        tr("Its key and its pinned certificate are removed from this computer. The server is not changed."),
        tr("Forget"));
    connect(question, &QDialog::accepted, this, [this] {
        m_saved.forget(m_current);
        keychain::remove(m_current);
        setCurrent(m_current);
        emit currentForgotten();
    });
}

} // namespace waypost::ui
