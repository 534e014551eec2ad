#pragma once

#include "ui/panels/ReportPanel.h"

namespace waypost::ui {

class ChannelTable;
class DeliveryDetails;
class DeliveryTable;
class Segments;

// What has not been delivered, and why?
class OutboxPanel : public ReportPanel {
    Q_OBJECT

public:
    explicit OutboxPanel(Client& client);

private:
    QLayout* buildGraphs();
    QWidget* buildPages();
    void connectParts();
    // The dead notices of the channel that the list is narrowed to, or all.
    [[nodiscard]] api::RetryDead chosenDead() const;
    [[nodiscard]] Client::Done<api::Retried> announcingCount(const QString& sentence);
    void retryDead();
    void discardDead();
    QList<Notice> showReport(const api::OutboxReport& report);
    QList<Notice> problemsOf(const api::OutboxReport& report);
    QList<Notice> pausesOf(const api::OutboxReport& report);

    Client& m_client;
    Label* m_waiting;
    Label* m_dead;
    Label* m_oldest;
    Label* m_delivered;
    Label* m_failed;
    Segments* m_page;
    DeliveryTable* m_deliveries;
    DeliveryDetails* m_details;
    ChannelTable* m_channels;
    QAction* m_retryDead;
    QAction* m_discardDead;
};

} // namespace waypost::ui
