#pragma once

#include "ui/panels/Panel.h"
#include "ui/panels/links/LinkActions.h"

namespace waypost::ui {

class CreateBox;
class LinkBrowser;
class LinkDetails;

// Where does this go, and who clicks it?
class LinksPanel : public Panel {
    Q_OBJECT

public:
    explicit LinksPanel(Client& client);

    void startNewLink();
    void showLink(const QString& shortUrl);

signals:
    void traceWanted(const QString& code);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void addMenuActions();
    void offerSelection();
    void announce(const api::Link& created);
    void explainRefusal(const Error& error);

    Toast* m_toast;
    LinkActions m_actions;
    CreateBox* m_createBox;
    LinkBrowser* m_browser;
    LinkDetails* m_details;
};

} // namespace waypost::ui
