#pragma once

#include "server/client/Client.h"
#include "ui/kit/Card.h"

namespace waypost::ui {

class Label;

// How old the last backup of SQLite is, and the action that makes another.
class BackupCard : public Card {
    Q_OBJECT

public:
    explicit BackupCard(Client& client);

    // Without a status, which is so on PostgreSQL, the card and its action are hidden.
    void setStatus(const std::optional<api::BackupStatus>& status);

signals:
    void finished(waypost::ui::Tone tone, const QString& text);

private:
    void backUp();

    Client& m_client;
    QAction* m_backUp;
    Label* m_age;
    Label* m_facts;
};

} // namespace waypost::ui
