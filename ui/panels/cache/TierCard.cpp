#include "ui/panels/cache/TierCard.h"

#include "ui/kit/Format.h"
#include "ui/kit/Label.h"
#include "ui/kit/Pill.h"

#include <QGridLayout>

namespace waypost::ui {

TierCard::TierCard(const QString& name, const QString& title, const QString& unit)
    : m_name(name), m_breaker(new Pill(name + "Breaker")),
      m_figure(new Label(Format::unknown(), TextStyle::Figure)),
      m_absence(new Label({}, TextStyle::Caption, 6)), m_facts(new QGridLayout) {
    m_figure->setObjectName(name + "Figure");
    m_absence->setObjectName(name + "Absence");

    m_facts->setHorizontalSpacing(spacing::near);
    m_facts->setVerticalSpacing(3);
    m_facts->setColumnStretch(1, 1);

    auto* heading = row(nullptr, spacing::tight);
    heading->addStrut(Pill::sizeFor({}).height());
    heading->addWidget(new Label(title, TextStyle::Strong), 1);
    heading->addWidget(m_breaker);
    auto* figure = new QWidget;
    column(figure, 0)->addLayout(figureRow({{m_figure, unit}}));
    body()->setSpacing(3);
    body()->setContentsMargins(spacing::card, spacing::gap - 3, spacing::gap, spacing::gap - 2);
    body()->addLayout(heading);
    body()->addWidget(figure);
    body()->addLayout(m_facts);
    body()->addWidget(m_absence);
    body()->addStretch();
    m_breaker->hide();
    m_absence->hide();
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred); // cards in a row stay as wide as each other
}

void TierCard::showFigures(const QString& figure, const QList<Fact>& facts) {
    m_figure->setText(figure);

    for (int line = 0; line < facts.size(); ++line) {
        const Fact& fact = facts.at(line);
        if (line == m_values.size()) {
            auto* caption = new Label(fact.caption, TextStyle::Caption);
            caption->setMinimumWidth(caption->sizeHint().width());
            caption->setToolTip(plainToolTip(fact.meaning));
            Label* value = m_values.emplaceBack(new Label);
            value->setObjectName(m_name + fact.name);
            value->setFont(caption->font());
            value->setAlignment(Qt::AlignRight);
            m_facts->addWidget(caption, line, 0);
            m_facts->addWidget(value, line, 1);
        }
        m_values.at(line)->setText(fact.value);
    }
}

void TierCard::showBreaker(Tone tone, const QString& state) {
    m_breaker->setState(tone, state);
    m_breaker->show();
}

void TierCard::showAbsent(const QString& howToAdd) {
    m_figure->parentWidget()->hide();
    m_absence->showText(howToAdd);
}

} // namespace waypost::ui
