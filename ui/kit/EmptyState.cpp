#include "ui/kit/EmptyState.h"

#include "ui/kit/Theme.h"

namespace waypost::ui {

EmptyState::EmptyState(const QString& name)
    : m_icon(new IconView(34)), m_headline(new Label({}, TextStyle::Heading, 2)),
      m_detail(new Label({}, TextStyle::Muted, 10)), m_action(button(name + "Action", {}, "primary")) {
    setObjectName(name);
    m_headline->setObjectName(name + "Headline");
    m_detail->setObjectName(name + "Detail");
    m_headline->setAlignment(Qt::AlignCenter);
    m_detail->setAlignment(Qt::AlignCenter);

    auto* block = new QWidget;
    block->setMaximumWidth(fontMetrics().height() * 28);
    auto* lines = column(block, spacing::near);
    lines->addStretch();
    lines->addWidget(m_icon, 0, Qt::AlignHCenter);
    lines->addSpacing(spacing::tight);
    lines->addWidget(m_headline);
    lines->addWidget(m_detail);
    lines->addSpacing(spacing::near);
    lines->addWidget(m_action, 0, Qt::AlignHCenter);
    lines->addStretch();
    row(this, 0, spacing::near)->addWidget(block);

    m_action->hide();
    m_action->setAutoDefault(true); // so that Enter presses it
    setFocusProxy(m_action);
    connect(m_action, &QPushButton::clicked, this, &EmptyState::actionChosen);
}

void EmptyState::explain(const QIcon& icon, const QString& headline, const QString& detail,
                         const QString& action) {
    m_icon->setIcon(icon);
    m_headline->setText(headline);
    m_detail->showText(detail);
    m_action->setText(action);
    m_action->setVisible(!action.isEmpty());
}

} // namespace waypost::ui
