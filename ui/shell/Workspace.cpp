#include "ui/shell/Workspace.h"

#include "ui/kit/Banner.h"
#include "ui/kit/EmptyState.h"
#include "ui/kit/Format.h"
#include "ui/kit/Icons.h"
#include "ui/panels/audit/AuditPanel.h"
#include "ui/panels/cache/CachePanel.h"
#include "ui/panels/limiter/LimiterPanel.h"
#include "ui/panels/links/LinksPanel.h"
#include "ui/panels/outbox/OutboxPanel.h"
#include "ui/panels/overview/OverviewPanel.h"
#include "ui/panels/replication/ReplicationPanel.h"
#include "ui/panels/team/TeamPanel.h"
#include "ui/shell/AlertNotifier.h"
#include "ui/shell/RoleLimits.h"

namespace waypost::ui {

Workspace::Workspace(const ServerAccess& access)
    : m_client(access.url, access.key, access.pin), m_access(access),
      m_watch(m_client, access.account ? std::optional(access.role()) : std::nullopt, this),
      m_notices(new QWidget), m_trouble(new Banner("serverTrouble")), m_stack(new QStackedWidget),
      m_refusal(new EmptyState("refusal")) {
    auto* overview = new OverviewPanel(m_client);
    auto* links = new LinksPanel(m_client);
    auto* cache = new CachePanel(m_client);
    m_panels = {overview,
                links,
                cache,
                new LimiterPanel(m_client),
                new ReplicationPanel(m_client),
                new OutboxPanel(m_client),
                new TeamPanel(m_client, access.role() == Role::Admin),
                new AuditPanel(m_client)};
    connect(links, &LinksPanel::traceWanted, cache, &CachePanel::traceCode);
    connect(overview, &OverviewPanel::linkChosen, links, &LinksPanel::showLink);
    connect(overview, &OverviewPanel::newLinkWanted, links, &LinksPanel::startNewLink);

    if (access.account && access.role() == Role::Member) links->limitChangesTo(access.account->id);
    m_stack->addWidget(m_refusal);
    for (Panel* panel : std::as_const(m_panels)) {
        RoleLimits::apply(*panel, access.role());
        m_stack->addWidget(panel);
        connect(panel, &Panel::wantsToBeShown, this, [this, panel] { showPanel(panel); });
        connect(panel, &Panel::otherPanelWanted, this,
                [this](const QString& name) { showPanel(findChild<Panel*>(name)); });
    }
    column(m_notices, 0)->addWidget(m_trouble);
    m_notices->setContentsMargins(spacing::page, spacing::card, spacing::page, 0);
    m_notices->hide();
    auto* layout = column(this, 0);
    layout->addWidget(m_notices);
    layout->addWidget(m_stack, 1);
    connect(&m_watch, &ServerWatch::changed, this, &Workspace::showTrouble);
    connect(&m_watch, &ServerWatch::keyChanged, this, &Workspace::reconnectWanted);
    m_ageing.setSingleShot(true);
    connect(&m_ageing, &QTimer::timeout, this, &Workspace::showTrouble);
    if (access.role() == Role::Member) return; // alerts come with the operations reports
    connect(new AlertNotifier(m_client, m_watch, m_stack), &AlertNotifier::panelWanted, this,
            [this](const QString& name) {
                showPanel(findChild<Panel*>(name));
                window()->setWindowState(window()->windowState() & ~Qt::WindowMinimized);
                window()->raise();
                window()->activateWindow();
            });
}

// The panels use the client, so they must go before it does.
Workspace::~Workspace() {
    hide();
    delete m_stack;
}

void Workspace::showPanel(Panel* panel) {
    if (const QString reason = RoleLimits::against(*panel, m_access.role()); reason.isEmpty()) {
        m_stack->setCurrentWidget(panel);
        panel->setFocus();
    } else {
        m_refusal->explain(icon("lock-fill"), tr("Your key can't open %1").arg(panel->windowTitle()), reason);
        m_stack->setCurrentWidget(m_refusal);
    }
    emit panelShown(panel);
}

void Workspace::showTrouble() {
    const std::optional<QString>& trouble = m_watch.trouble();
    if (m_notices->isHidden() == trouble.has_value())
        for (Panel* panel : std::as_const(m_panels)) panel->setStale(trouble.has_value());
    m_notices->setVisible(trouble.has_value());
    if (!trouble) return;

    // A server of its own comes back on another private port, or is gone and leaves the folder to us.
    const Offer reconnect{tr("Reconnect"), [this] { emit reconnectWanted(); }};
    const Duration age = toTime(QDateTime::currentDateTimeUtc()) - m_watch.lastHeardAt();
    QString text = tr("%1 What you see is from %2, %3 ago.")
                       .arg(*trouble, Format::clock(m_watch.lastHeardAt()), Format::span(age));
    if (m_access.account) text = tr("%1 Trying again…").arg(text);
    m_trouble->showMessage(Tone::Bad, text, m_access.embedded || m_access.account ? Offer() : reconnect);
    m_ageing.start(std::chrono::seconds(1));
}

} // namespace waypost::ui
