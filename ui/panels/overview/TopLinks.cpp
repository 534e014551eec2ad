#include "ui/panels/overview/TopLinks.h"

#include "ui/kit/BarList.h"
#include "ui/kit/Icons.h"

namespace waypost::ui {

TopLinks::TopLinks() : m_list(new BarList("topLinks", tr("Top links"))), m_empty(new EmptyState("noClicks")) {
    m_list->setModel(&m_model);
    m_list->viewport()->setAttribute(Qt::WA_Hover);
    m_list->viewport()->setCursor(Qt::PointingHandCursor);
    m_empty->explain(icon("bar-chart"), tr("No clicks in this span"),
                     tr("Open a short link in a browser, and it shows up here."), tr("Shorten a link"));

    auto* heading = row(nullptr, spacing::near);
    heading->addWidget(new Label(tr("Top links"), TextStyle::Strong), 1);
    heading->addWidget(new Label(tr("Clicks"), TextStyle::Caption));
    body()->addLayout(heading);
    body()->addWidget(m_list, 1);
    body()->addWidget(m_empty, 1);
    m_empty->hide();

    const auto choose = [this](const QModelIndex& index) {
        emit linkChosen(m_model.linkAt(index.row()).shortUrl);
    };
    connect(m_list, &QListView::clicked, this, choose);
    connect(m_list, &QListView::activated, this, choose);
    connect(m_empty, &EmptyState::actionChosen, this, &TopLinks::newLinkWanted);
}

void TopLinks::setLinks(const std::vector<api::TopLink>& links) {
    m_model.setLinks(links);
    m_list->setHidden(links.empty());
    m_empty->setVisible(links.empty());
}

} // namespace waypost::ui
