#pragma once

#include "ui/kit/IconView.h"
#include "ui/kit/Label.h"

namespace waypost::ui {

// Stands in for content that isn't there: says why, and what to do next.
class EmptyState : public QWidget {
    Q_OBJECT

public:
    explicit EmptyState(const QString& name);

    void explain(const QIcon& icon, const QString& headline, const QString& detail,
                 const QString& action = {});

signals:
    void actionChosen();

private:
    IconView* m_icon;
    Label* m_headline;
    Label* m_detail;
    QPushButton* m_action;
};

} // namespace waypost::ui
