#pragma once

#include "server/api/StatsTypes.h"
#include "ui/kit/Card.h"

class QStandardItemModel;

namespace waypost::ui {

class BarList;
class Label;

// Where clicks came from in one respect, most first.
class Ranking : public Card {
    Q_OBJECT

public:
    using Naming = QString (*)(const QString&);

    Ranking(const QString& name, const QString& title, Naming naming);

    // Rows change in place, so that a reader keeps theirs.
    void setSources(const std::vector<api::ClicksFrom>& sources);
    // Says why nothing is known, while that is so.
    void setHint(const QString& hint) { m_hint = hint; }

private:
    Naming m_naming;
    QString m_hint;
    QStandardItemModel* m_model;
    BarList* m_list;
    Label* m_note;
};

} // namespace waypost::ui
