#pragma once

#include "ui/panels/ReportPanel.h"

namespace waypost::ui {

class Pill;
class PolicyCard;
class TableCard;

// Who is being held back, and until when?
class LimiterPanel : public ReportPanel {
    Q_OBJECT

public:
    explicit LimiterPanel(Client& client);

private:
    void addBucketActions();
    void addRuleActions();
    void editRule(const QString& caller, api::RuleAction action);
    QList<Notice> showReport(const api::LimiterReport& report);

    Client& m_client;
    Pill* m_mode;
    QMap<api::Policy, PolicyCard*> m_policies;
    TableCard* m_buckets;
    TableCard* m_rules;
};

} // namespace waypost::ui
