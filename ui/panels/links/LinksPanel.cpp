#include "ui/panels/links/LinksPanel.h"

#include "ui/kit/Icons.h"
#include "ui/kit/Segments.h"
#include "ui/kit/Toast.h"
#include "ui/panels/analytics/Analytics.h"
#include "ui/panels/links/CreateBox.h"
#include "ui/panels/links/LinkBrowser.h"
#include "ui/panels/links/LinkDetails.h"
#include "ui/panels/links/LinkTable.h"
#include "ui/panels/links/TagChoice.h"
#include "ui/panels/site/BlockedHostsDialog.h"
#include "ui/panels/site/DomainsDialog.h"
#include "ui/panels/transfer/ExportDialog.h"
#include "ui/panels/transfer/ImportDialog.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QSplitter>

namespace waypost::ui {

LinksPanel::LinksPanel(Client& client)
    : Panel("links", tr("Links"), icon("link-45deg")), m_client(client), m_toast(new Toast(this)),
      m_catalog(client, this), m_actions(client, this, m_toast),
      m_view(new Segments("view", {tr("List"), tr("Analytics")})), m_createBox(new CreateBox(client)),
      m_browser(new LinkBrowser(client)), m_details(new LinkDetails(client, m_actions.set())),
      m_list(buildList()), m_analytics(new Analytics(client, m_toast)) {
    setSubtitle(tr("Shorten a URL, follow its clicks, and take it back at any time"));
    m_view->setAccessibleName(tr("View"));
    header()->addWidget(m_view);
    body()->addWidget(m_list, 1);
    body()->addWidget(m_analytics, 1);
    m_analytics->hide();
    setFocusProxy(m_createBox);
    addMenuActions();
    addDialogActions();

    connect(m_view, &Segments::changed, this, &LinksPanel::switchView);
    connect(&m_catalog, &Catalog::domainsChanged, m_createBox, &CreateBox::setDomains);
    connect(&m_catalog, &Catalog::tagsChanged, m_browser->tagChoice(), &TagChoice::setTags);
    connect(&m_catalog, &Catalog::tagsChanged, m_analytics, &Analytics::setTags);
    connect(&m_actions, &LinkActions::analyticsWanted, this, [this](const QString& name) {
        showView(View::Analytics);
        m_analytics->showLink(name);
    });

    connect(m_createBox, &CreateBox::created, this, &LinksPanel::announce);
    connect(m_createBox, &CreateBox::failed, this, &LinksPanel::explainRefusal);
    connect(&m_actions, &LinkActions::traceWanted, this, &LinksPanel::traceWanted);
    connect(m_browser, &LinkBrowser::selectionChanged, this, &LinksPanel::offerSelection);
    connect(m_browser->table(), &LinkTable::doubleClicked, m_actions.set().edit, &QAction::trigger);
    connect(&m_browser->model(), &LinkTableModel::settled, this,
            [this] { m_details->setVisible(m_browser->model().rowCount() > 0); });
    connect(&m_actions, &LinkActions::linkChanged, &m_browser->model(), &LinkTableModel::update);
    connect(&m_actions, &LinkActions::changesFinished, this, &LinksPanel::refresh);
    m_details->hide();
}

QWidget* LinksPanel::buildList() {
    m_details->setMinimumWidth(fontMetrics().height() * 20);
    auto* split = new QSplitter;
    split->setChildrenCollapsible(false);
    split->setHandleWidth(spacing::gap);
    split->addWidget(m_browser);
    split->addWidget(m_details);
    split->setSizes({7000, 3000});
    auto* list = new QWidget;
    auto* layout = column(list, spacing::gap);
    layout->addWidget(m_createBox);
    layout->addWidget(split, 1);
    return list;
}

void LinksPanel::addMenuActions() {
    addAction(icon("plus-lg"), tr("&New link"), QKeySequence::New, this, &LinksPanel::startNewLink)
        ->setObjectName("newLink");
    addAction(icon("search"), tr("&Find"), QKeySequence::Find, this, [this] {
        showView(View::List);
        m_browser->focusSearch();
    });
    addAction(m_browser->sortByClicks());
    addAction(icon("bar-chart"), tr("Analytics of all &links"), tr("Ctrl+Shift+I"), this, [this] {
        showView(View::Analytics);
        m_analytics->showTag({});
    });
    addAction(QString())->setSeparator(true);
    addActions(m_actions.menu());
    m_browser->table()->addActions(m_actions.menu());
    // Del in a text field or on the sidebar must never revoke.
    for (QAction* action : {m_actions.set().revoke, m_actions.set().erase})
        action->setShortcutContext(Qt::WidgetShortcut);
}

void LinksPanel::addDialogActions() {
    const auto add = [this](const QString& name, const QString& picture, const QString& text, auto make) {
        QAction* action = addAction(icon(picture), text, this, [this, make] {
            QDialog* dialog = make();
            connect(dialog, &QDialog::finished, this, &LinksPanel::refresh);
            dialog->open();
        });
        action->setObjectName(name);
        return action;
    };
    addAction(QString())->setSeparator(true);
    auto* buttons = row(nullptr, spacing::near - 2);
    header()->addLayout(buttons);
    buttons->addWidget(buttonFor(
        add("importLinks", "upload", tr("&Import…"), [this] { return new ImportDialog(m_client, this); })));
    buttons->addWidget(buttonFor(add("exportLinks", "download", tr("E&xport…"), [this] {
        return new ExportDialog(m_client,
                                m_browser->isVisible() ? m_browser->model().query() : api::LinkQuery(), this);
    })));

    QPushButton* more = button("site", {});
    more->setIcon(icon("three-dots"));
    more->setAccessibleName(tr("Short domains and blocked hosts"));
    more->setToolTip(more->accessibleName());
    more->setMenu(new QMenu(more));
    more->menu()->setToolTipsVisible(true);
    more->menu()->addActions({add("shortDomains", "globe2", tr("Short do&mains…"),
                                  [this] { return new DomainsDialog(m_client, this); }),
                              add("blockHosts", "shield-slash", tr("&Blocked hosts…"),
                                  [this] { return new BlockedHostsDialog(m_client, this); })});
    buttons->addWidget(more);
}

void LinksPanel::showView(View view) {
    m_view->setCurrent(static_cast<int>(view));
    emit wantsToBeShown();
}

// Analytics open on what the list is narrowed to: a tag, or everything.
void LinksPanel::switchView() {
    const bool isList = static_cast<View>(m_view->current()) == View::List;
    if (!isList) m_analytics->showTag(m_browser->tagChoice()->tag());
    (isList ? m_analytics : m_list)->hide();
    (isList ? m_list : m_analytics)->show();
    setFocusProxy(isList ? static_cast<QWidget*>(m_createBox) : m_analytics);
    if (!m_view->isAncestorOf(window()->focusWidget())) setFocus();
    offerSelection();
}

void LinksPanel::refresh() {
    m_browser->refresh();
    m_catalog.refresh();
}

void LinksPanel::startNewLink() {
    showView(View::List);
    m_createBox->setFocus(Qt::ShortcutFocusReason);
}

void LinksPanel::showLink(const QString& shortUrl) {
    showView(View::List);
    m_browser->reveal(shortUrl, shortUrl);
    m_browser->focusSearch();
}

void LinksPanel::announce(const api::Link& created) {
    QGuiApplication::clipboard()->setText(created.shortUrl);
    m_toast->pop(Tone::Good, tr("Created and copied %1").arg(created.shortUrl));
    m_browser->reveal(created.shortUrl, {});
    if (!created.tags.empty()) m_catalog.refresh();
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
    m_actions.setSelection(m_list->isVisible() ? links : QList<api::Link>());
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
