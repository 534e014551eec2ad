#pragma once

#include "server/client/Client.h"
#include "ui/kit/Card.h"
#include "ui/kit/Poller.h"

class QPlainTextEdit;

namespace waypost::ui {

class EmptyState;
class Label;
class Pill;

// One notice, live: its attempts, its payload, and its actions(). It goes on following a notice that has
// left the table's filter, so that you see how a retry ends.
class DeliveryDetails : public Card {
    Q_OBJECT

public:
    explicit DeliveryDetails(Client& client);

    // Empty for none.
    void follow(const QString& id);

signals:
    // How an action went.
    void finished(waypost::ui::Tone tone, const QString& text);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* buildFacts();
    void ask(Poller::Ticket ticket);
    void showDelivery(const api::DeliveryDetail& delivery);
    void showAttempts(const std::vector<api::Attempt>& attempts);
    void showInstead(const QIcon& picture, const QString& headline, const QString& detail);
    void offerActions();
    void retry();
    void discard();

    Client& m_client;
    QString m_id;
    bool m_canAct = false;
    std::optional<std::size_t> m_attemptsShown;
    QAction* m_retry;
    QAction* m_discard;
    Label* m_event;
    Pill* m_state;
    Label* m_recipient;
    QVBoxLayout* m_attempts = nullptr;
    QPlainTextEdit* m_payload;
    EmptyState* m_empty;
    QWidget* m_facts;
    Poller m_poller;
};

} // namespace waypost::ui
