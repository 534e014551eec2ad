#include "ui/panels/limiter/LimiterPanel.h"

#include "ui/kit/EmptyState.h"
#include "ui/kit/Icons.h"
#include "ui/kit/Pill.h"
#include "ui/kit/TableCard.h"
#include "ui/models/LimiterText.h"
#include "ui/panels/limiter/PolicyCard.h"
#include "ui/panels/limiter/RuleDialog.h"

#include <QAction>

namespace waypost::ui {

LimiterPanel::LimiterPanel(Client& client)
    : ReportPanel("limiter", tr("Limiter"), icon("stoplights")), m_client(client),
      m_mode(new Pill("limiterMode")),
      m_buckets(new TableCard("buckets", tr("Live buckets"), LimiterText::bucketColumns())),
      m_rules(new TableCard("rules", tr("Rules"), LimiterText::ruleColumns())) {
    header()->insertWidget(1, m_mode);
    m_mode->hide();
    m_buckets->emptyState()->explain(icon("stoplights"), tr("Nobody is held back"),
                                     tr("A caller shows up here once it has spent some of its allowance."));
    m_rules->emptyState()->explain(
        icon("shield-check"), tr("No rules"),
        tr("Block an address, a range or an account, or exempt it from the limits."));

    auto* grid = new QGridLayout;
    grid->setSpacing(spacing::gap);
    for (const api::Policy policy : {api::Policy::Create, api::Policy::Miss, api::Policy::Auth}) {
        const int place = static_cast<int>(policy);
        m_policies[policy] = new PolicyCard(policy);
        grid->addWidget(m_policies[policy], 0, place);
        grid->setColumnStretch(place, 1);
    }
    grid->addWidget(m_buckets, 1, 0, 1, 2);
    grid->addWidget(m_rules, 1, 2);
    for (TableCard* table : {m_buckets, m_rules}) {
        table->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        table->setMinimumHeight(fontMetrics().height() * 13);
    }
    grid->setRowStretch(0, 5);
    grid->setRowStretch(1, 6);
    figures()->addLayout(grid);

    addBucketActions();
    addAction(QString())->setSeparator(true);
    addRuleActions();
    follow(client, &Client::limiterReport, &LimiterPanel::showReport);
}

void LimiterPanel::addBucketActions() {
    m_buckets->addRowAction({"resetBucket", icon("arrow-counterclockwise"), tr("&Reset the bucket"),
                             tr("Reset"), [this](const QString& key) {
                                 const api::ResetBucket bucket = LimiterText::bucketOf(key);
                                 m_client.resetBucket(
                                     bucket, this, announcing(tr("Reset the bucket of %1.").arg(bucket.key)));
                             }});
    const auto ruling = [this](api::RuleAction action) {
        return [this, action](const QString& key) { editRule(LimiterText::bucketOf(key).key, action); };
    };
    m_buckets->addRowAction({"block", icon("slash-circle", Tone::Bad), tr("&Block the caller…"), tr("Block…"),
                             ruling(api::RuleAction::Block)});
    m_buckets->addRowAction({"exempt", icon("shield-check"), tr("&Exempt the caller…"), tr("Exempt…"),
                             ruling(api::RuleAction::Exempt)});
    addActions(m_buckets->actions());
}

void LimiterPanel::addRuleActions() {
    m_rules->addPlainAction("addRule", icon("plus-lg"), tr("&Add a rule…"), tr("Add…"), [this] {
        emit wantsToBeShown();
        editRule({}, api::RuleAction::Block);
    });
    m_rules->addRowAction(
        {"removeRule", icon("trash3"), tr("Re&move the rule"), tr("Remove"), [this](const QString& caller) {
             m_client.removeCallerRule(caller, this, announcing(tr("Removed the rule for %1.").arg(caller)));
         }});
    addActions(m_rules->actions());
}

void LimiterPanel::editRule(const QString& caller, api::RuleAction action) {
    auto* dialog = new RuleDialog(m_client, caller, action, this);
    connect(dialog, &RuleDialog::saved, this,
            [this](const api::SetCallerRule& rule, const api::Confirmation& change) {
                const QString done =
                    rule.action == api::RuleAction::Block ? tr("Blocked %1.") : tr("Exempted %1.");
                announcing(done.arg(rule.key))(change);
            });
    dialog->open();
}

QList<Notice> LimiterPanel::showReport(const api::LimiterReport& report) {
    setSubtitle(LimiterText::summary(report));
    if (report.degraded)
        m_mode->setState(Tone::Warning, tr("Degraded"));
    else if (report.shared)
        m_mode->setState(Tone::Good, tr("Counted in Redis"));
    else
        m_mode->setState(Tone::Neutral, tr("Counted in memory"));
    m_mode->show();
    for (const api::PolicyReport& policy : report.policies) m_policies[policy.policy]->showPolicy(policy);

    QList<Row> buckets;
    for (const api::Bucket& bucket : report.items) buckets << LimiterText::row(bucket);
    m_buckets->setRows(buckets);
    const bool ownOnly =
        report.degraded || (!report.shared && (report.scope.nodes.size() > 1 || report.scope.alone));
    m_buckets->setNote(ownOnly ? tr("Only those of the node that answers this console")
                               : tr("Emptiest first"));
    QList<Row> rules;
    for (const api::CallerRule& rule : report.rules) rules << LimiterText::row(rule);
    m_rules->setRows(rules);

    if (!report.degraded) return {};
    return {{Tone::Warning, tr("%1 %2").arg(*report.degraded, LimiterText::fallback(report))}};
}

} // namespace waypost::ui
