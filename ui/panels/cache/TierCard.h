#pragma once

#include "ui/kit/Card.h"

class QGridLayout;

namespace waypost::ui {

class Label;
class Pill;

// One tier of the read path: its main figure, its breaker, and a few facts.
class TierCard : public Card {
public:
    struct Fact {
        QString name; // of its label, after the card's
        QString caption;
        QString value;
        QString meaning;
    };

    TierCard(const QString& name, const QString& title, const QString& unit);

    // The facts are the same ones, in the same order, each time.
    void showFigures(const QString& figure, const QList<Fact>& facts);
    void showBreaker(Tone tone, const QString& state);
    void showAbsent(const QString& howToAdd);

private:
    QString m_name;
    Pill* m_breaker;
    Label* m_figure;

    Label* m_absence;
    QGridLayout* m_facts;
    QList<Label*> m_values;
};

} // namespace waypost::ui
