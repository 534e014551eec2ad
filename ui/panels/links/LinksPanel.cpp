#include "ui/panels/links/LinksPanel.h"

#include "ui/kit/Icons.h"
#include "ui/kit/Toast.h"
#include "ui/panels/links/CreateBox.h"
#include "ui/panels/links/LinkBrowser.h"
#include "ui/panels/links/LinkDetails.h"
#include "ui/panels/links/LinkTable.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QSplitter>

namespace waypost::ui {

LinksPanel::LinksPanel(Client& client)
    : Panel("links", tr("Links"), icon("link-45deg")), m_toast(new Toast(this)),
      m_actions(client, this, m_toast), m_createBox(new CreateBox(client)),
      m_browser(new LinkBrowser(client)), m_details(new LinkDetails(client, m_actions.set())) {
    setSubtitle(tr("Shorten a URL, follow its clicks, and take it back at any time"));
    m_details->setMinimumWidth(fontMetrics().height() * 20);
    auto* split = new QSplitter;
    split->setChildrenCollapsible(false);
    split->setHandleWidth(spacing::gap);
    split->addWidget(m_browser);
    split->addWidget(m_details);
    split->setSizes({7000, 3000});
    body()->addWidget(m_createBox);
    body()->addWidget(split, 1);
    setFocusProxy(m_createBox);
    addMenuActions();

    connect(m_createBox, &CreateBox::created, this, &LinksPanel::announce);
    connect(m_createBox, &CreateBox::failed, this, &LinksPanel::explainRefusal);
    connect(&m_actions, &LinkActions::traceWanted, this, &LinksPanel::traceWanted);
    connect(m_browser, &LinkBrowser::selectionChanged, this, &LinksPanel::offerSelection);
    connect(m_browser->table(), &LinkTable::doubleClicked, m_actions.set().edit, &QAction::trigger);
    connect(&m_browser->model(), &LinkTableModel::settled, this,
            [this] { m_details->setVisible(m_browser->model().rowCount() > 0); });
    connect(&m_actions, &LinkActions::linkChanged, &m_browser->model(), &LinkTableModel::update);
    connect(&m_actions, &LinkActions::changesFinished, m_browser, &LinkBrowser::refresh);
    m_details->hide();
}

void LinksPanel::addMenuActions() {
    addAction(icon("plus-lg"), tr("&New link"), QKeySequence::New, this, &LinksPanel::startNewLink);
    addAction(icon("search"), tr("&Find"), QKeySequence::Find, this, [this] {
        emit wantsToBeShown();
        m_browser->focusSearch();
    });
    addAction(QString())->setSeparator(true);
    addActions(m_actions.menu());
    m_browser->table()->addActions(m_actions.menu());
    // Del in a text field or on the sidebar must never revoke.
    for (QAction* action : {m_actions.set().revoke, m_actions.set().erase})
        action->setShortcutContext(Qt::WidgetShortcut);
}

void LinksPanel::startNewLink() {
    emit wantsToBeShown();
    m_createBox->setFocus(Qt::ShortcutFocusReason);
}

void LinksPanel::showLink(const QString& shortUrl) {
    emit wantsToBeShown();
    m_browser->reveal(shortUrl, shortUrl);
    m_browser->focusSearch();
}

void LinksPanel::announce(const api::Link& created) {
    QGuiApplication::clipboard()->setText(created.shortUrl);
    m_toast->pop(Tone::Good, tr("Created and copied %1").arg(created.shortUrl));
    m_browser->reveal(created.shortUrl, {});
}

void LinksPanel::explainRefusal(const Error& error) {
    if (error.kind == ErrorKind::Limited)
        m_toast->pop(Tone::Warning, tr("Not created: the limiter refused it. %1").arg(error.detail),
                     {tr("Open Limiter"), [this] { emit otherPanelWanted("limiter"); }});
    else
        m_toast->pop(Tone::Bad, error.detail);
}

void LinksPanel::offerSelection() {
    const QList<api::Link> links = m_browser->table()->selectedLinks();
    m_actions.setSelection(links);
    m_details->setSelection(links);
}

void LinksPanel::showEvent(QShowEvent* /*event*/) {
    offerSelection();
}

// The menu stays in view, and must not act on links that are not.
void LinksPanel::hideEvent(QHideEvent* /*event*/) {
    m_actions.setSelection({});
}

} // namespace waypost::ui
