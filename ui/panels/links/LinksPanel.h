#pragma once

#include "ui/panels/Panel.h"
#include "ui/panels/links/Catalog.h"
#include "ui/panels/links/LinkActions.h"

namespace waypost::ui {

class Analytics;
class CreateBox;
class LinkBrowser;
class LinkDetails;
class Segments;

// Where does this go, and who clicks it?
class LinksPanel : public Panel {
    Q_OBJECT

public:
    explicit LinksPanel(Client& client);

    // For a member, who may change only their own links.
    void limitChangesTo(qint64 owner) { m_actions.limitChangesTo(owner); }
    void startNewLink();
    void showLink(const QString& shortUrl);

signals:
    void traceWanted(const QString& name);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    enum class View : std::uint8_t { List, Analytics };

    QWidget* buildList();
    void addMenuActions();
    void addDialogActions();
    void showView(View view);
    void switchView();
    void refresh();
    void offerSelection();
    void announce(const api::Link& created);
    void explainRefusal(const Error& error);

    Client& m_client;
    Toast* m_toast;
    Catalog m_catalog;
    LinkActions m_actions;
    Segments* m_view;
    CreateBox* m_createBox;
    LinkBrowser* m_browser;
    LinkDetails* m_details;
    QWidget* m_list;
    Analytics* m_analytics;
};

} // namespace waypost::ui
