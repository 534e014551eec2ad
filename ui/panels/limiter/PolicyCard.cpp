#include "ui/panels/limiter/PolicyCard.h"

#include "ui/kit/Format.h"
#include "ui/kit/Graph.h"
#include "ui/kit/Label.h"
#include "ui/models/LimiterText.h"

namespace waypost::ui {

PolicyCard::PolicyCard(api::Policy policy)
    : m_limit(new Label({}, TextStyle::Caption)), m_allowed(new Label(Format::unknown(), TextStyle::Figure)),
      m_refused(new Label(Format::unknown(), TextStyle::Figure)) {
    const QString name = nameOf(policy);
    m_limit->setObjectName(name + "Limit");
    m_limit->setToolTip(tr("The setting limits.%1").arg(name));
    m_limit->setAlignment(Qt::AlignRight);
    m_allowed->setObjectName(name + "Allowed");
    m_refused->setObjectName(name + "Refused");

    auto* heading = row(nullptr, spacing::near);
    heading->addWidget(new Label(LimiterText::policy(policy), TextStyle::Strong));
    heading->addWidget(m_limit, 1);
    auto* graph = new Graph({.title = tr("Per second"),
                             .lines = {{name + "_allowed", tr("Allowed"), Tone::Accent, true},
                                       {name + "_refused", tr("Refused"), Tone::Bad}},
                             .formatValue = Format::number,
                             .formatAxis = Format::compact,
                             .leastTop = 2,
                             .emptyText = tr("Nothing measured yet")});
    body()->addLayout(heading);
    body()->addLayout(figureRow({{m_allowed, tr("allowed")}, {m_refused, tr("refused")}}));
    body()->addWidget(graph, 1);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred); // cards in a row stay as wide as each other
}

void PolicyCard::showPolicy(const api::PolicyReport& report) {
    m_limit->setText(LimiterText::limit(report));
    // A limit that is off counts nothing, which is not to say that nothing happened.
    m_allowed->setText(report.limit || report.allowed > 0 ? Format::count(report.allowed)
                                                          : Format::unknown());
    m_refused->setText(Format::count(report.refused));
}

} // namespace waypost::ui
