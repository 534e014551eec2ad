#pragma once

#include "server/client/Client.h"
#include "ui/kit/Poller.h"
#include "ui/panels/Panel.h"

class QComboBox;
class QLineEdit;

namespace waypost::ui {

class AuditDetails;
class Banner;
class TableCard;

// Who did what?
class AuditPanel : public Panel {
    Q_OBJECT

public:
    explicit AuditPanel(Client& client);

    void setStale(bool stale) override;

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    using Page = api::Page<api::AuditEntry>;

    void addSearchTools();
    void search();
    void askForNewest(Poller::Ticket ticket);
    void askForOlder();
    void takeNewest(const Page& page);
    void showEntries();
    void showFailure(const Error& error);

    Client& m_client;
    api::AuditQuery m_query{.limit = 100};
    bool m_isNewQuery = true;
    // Newest first. Entries have no id, so a row's key is its number here: m_newest, counting down.
    QList<api::AuditEntry> m_entries;
    qint64 m_newest = 0;
    std::optional<QString> m_olderCursor;
    quint64 m_latestOlder = 0;
    QLineEdit* m_search;
    QComboBox* m_family;
    Banner* m_problem;
    TableCard* m_table;
    AuditDetails* m_details;
    QTimer m_typingPause;
    Poller m_poller;
};

} // namespace waypost::ui
