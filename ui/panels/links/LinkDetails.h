#pragma once

#include "ui/kit/Card.h"
#include "ui/panels/links/LinkActions.h"

class QFormLayout;

namespace waypost::ui {

class EmptyState;
class HistoryList;
class Label;
class OwnerLabel;
class Pill;

// All about the selected link, with buttons for what can be done to it or to several.
class LinkDetails : public Card {
    Q_OBJECT

public:
    LinkDetails(Client& client, const LinkActions::Set& actions);

    void setSelection(const QList<api::Link>& links);

private:
    QWidget* buildFacts();
    QWidget* buildButtons(const LinkActions::Set& actions);
    void showLink(const api::Link& link);

    Label* m_code;
    Pill* m_status;
    Label* m_shortUrl;
    Label* m_title;
    Label* m_destination;
    QFormLayout* m_table;
    Label* m_tags;
    Label* m_clicks;
    Label* m_protection;
    OwnerLabel* m_owner;
    Label* m_created;
    Label* m_expires;
    Label* m_redirect;
    Label* m_query;
    HistoryList* m_history;
    EmptyState* m_summary;
    QWidget* m_facts;
    QWidget* m_buttons;
};

} // namespace waypost::ui
