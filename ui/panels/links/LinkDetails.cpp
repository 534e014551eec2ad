#include "ui/panels/links/LinkDetails.h"

#include "ui/kit/EmptyState.h"
#include "ui/kit/Format.h"
#include "ui/kit/Icons.h"
#include "ui/kit/Pill.h"
#include "ui/models/LinkText.h"
#include "ui/panels/links/HistoryList.h"
#include "ui/panels/links/OwnerLabel.h"

#include <QFormLayout>
#include <QGridLayout>

namespace waypost::ui {

LinkDetails::LinkDetails(Client& client, const LinkActions::Set& actions)
    : Card({}, 0), m_code(new Label({}, TextStyle::Heading)), m_status(new Pill("detailsStatus")),
      m_shortUrl(new Label({}, TextStyle::Caption)), m_title(new Label({}, TextStyle::Strong, 3)),
      m_destination(new Label({}, TextStyle::Body, 5)), m_table(new QFormLayout),
      m_tags(new Label({}, TextStyle::Body, 4)), m_clicks(new Label), m_protection(new Label),
      m_owner(new OwnerLabel(client)), m_created(new Label), m_expires(new Label), m_redirect(new Label),
      m_query(new Label(tr("Forwarded"))), m_history(new HistoryList(client)),
      m_summary(new EmptyState("selection")), m_facts(buildFacts()), m_buttons(buildButtons(actions)) {
    setObjectName("details");
    m_code->setObjectName("detailsCode");
    m_title->setObjectName("detailsTitle");
    m_tags->setObjectName("detailsTags");
    m_clicks->setObjectName("detailsClicks");
    m_protection->setObjectName("detailsProtection");
    m_owner->setObjectName("detailsOwner");
    m_redirect->setObjectName("detailsRedirect");
    m_query->setObjectName("detailsQuery");
    body()->setSpacing(0);
    body()->addWidget(m_summary, 1);
    body()->addWidget(m_facts, 1);
    body()->addWidget(m_buttons);
    setSelection({});
}

QWidget* LinkDetails::buildFacts() {
    auto* heading = new QGridLayout;
    heading->setSpacing(2);
    heading->addWidget(m_code, 0, 0);
    heading->addWidget(m_status, 0, 1);
    heading->addWidget(m_shortUrl, 1, 0, 1, 2);

    auto* destination = column(nullptr, 2);
    destination->addWidget(m_title);
    destination->addWidget(m_destination);

    m_table->setHorizontalSpacing(spacing::card);
    m_table->setVerticalSpacing(spacing::near - 2);
    m_table->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    for (const auto& [caption, value] :
         {std::pair(tr("Tags"), m_tags), std::pair(tr("Clicks"), m_clicks),
          std::pair(tr("Protection"), m_protection), std::pair<QString, Label*>(tr("Owner"), m_owner),
          std::pair(tr("Created"), m_created), std::pair(tr("Expires"), m_expires),
          std::pair(tr("Redirect"), m_redirect), std::pair(tr("Query"), m_query)})
        m_table->addRow(new Label(caption, TextStyle::Muted), value);

    auto* content = new QWidget;
    auto* lines = column(content, spacing::gap - 2, spacing::card);
    lines->addLayout(heading);
    lines->addLayout(destination);
    lines->addLayout(m_table);
    lines->addWidget(frame("rule"));
    lines->addWidget(m_history);
    lines->addStretch();
    return scrolling(content);
}

QWidget* LinkDetails::buildButtons(const LinkActions::Set& actions) {
    auto* grid = new QGridLayout;
    grid->setSpacing(spacing::near - 2);
    grid->setContentsMargins(spacing::gap - 2, spacing::gap - 2, spacing::gap - 2, spacing::gap - 2);
    int place = 0;
    for (QAction* action : {actions.copy, actions.open, actions.qrCode, actions.edit, actions.tag,
                            actions.analytics, actions.revoke, actions.restore, actions.erase}) {
        grid->addWidget(buttonFor(action, "small"), place / 3, place % 3);
        ++place;
    }
    auto* footer = new QWidget;
    auto* lines = column(footer, 0);
    lines->addWidget(frame("rule"));
    lines->addLayout(grid);
    return footer;
}

void LinkDetails::setSelection(const QList<api::Link>& links) {
    m_facts->setVisible(links.size() == 1);
    m_summary->setVisible(links.size() != 1);
    m_buttons->setVisible(!links.isEmpty());
    if (links.isEmpty()) {
        m_summary->explain(
            icon("cursor"), tr("No link selected"),
            tr("Select a link to see its details and history. Hold Shift or Ctrl to select several."));
    } else if (links.size() == 1) {
        showLink(links.first());
    } else {
        qint64 clicks = 0;
        for (const api::Link& link : links) clicks += link.clicks;
        m_summary->explain(icon("link-45deg", Tone::Accent),
                           tr("%Ln links selected", nullptr, static_cast<int>(links.size())),
                           tr("Clicks in all: %1").arg(Format::count(clicks)));
    }
}

void LinkDetails::showLink(const api::Link& link) {
    m_code->setText(LinkText::path(link.name()));
    m_status->setState(LinkText::tone(link), LinkText::status(link));
    m_shortUrl->setText(link.shortUrl);
    m_title->showText(link.title.value_or(QString()));
    m_destination->setText(LinkText::destination(link));
    m_tags->setText(LinkText::tags(link.tags));
    m_protection->setText(LinkText::protection(link));
    for (Label* rare : {m_tags, m_protection}) m_table->setRowVisible(rare, !rare->text().isEmpty());
    m_clicks->setText(LinkText::clicks(link));
    m_owner->setOwner(link.owner);
    m_created->setText(Format::dateAndTime(link.createdAt));
    m_expires->setText(LinkText::expiry(link.expiresAt));
    const QString redirect = LinkText::redirect(link.redirectStatus);
    m_redirect->setText(link.strict ? tr("%1, strict").arg(redirect) : redirect);
    m_table->setRowVisible(m_query, link.forwardQuery);
    m_history->setLink(link);
}

} // namespace waypost::ui
