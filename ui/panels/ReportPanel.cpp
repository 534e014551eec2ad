#include "ui/panels/ReportPanel.h"

#include "ui/kit/Graph.h"
#include "ui/kit/ScopeChoice.h"
#include "ui/kit/SpanChoice.h"
#include "ui/kit/Toast.h"
#include "ui/models/ConfirmationText.h"

namespace waypost::ui {

using namespace std::chrono_literals;

ReportPanel::ReportPanel(const QString& name, const QString& title, const QIcon& icon)
    : Panel(name, title, icon), m_scope(new ScopeChoice), m_span(new SpanChoice), m_notices(new Notices),
      m_figures(new QWidget), m_figuresLayout(column(m_figures, spacing::gap)), m_toast(new Toast(this)),
      m_poller(this, 1s, [this](Poller::Ticket ticket) { m_ask(ticket); }) {
    header()->addWidget(m_scope);
    header()->addWidget(m_span);
    body()->addWidget(m_notices);
    body()->addWidget(scrolling(m_figures), 1);
    connect(m_scope, &ScopeChoice::changed, &m_poller, &Poller::pollNow);
    connect(m_span, &Segments::changed, &m_poller, &Poller::pollNow);
}

void ReportPanel::setStale(bool stale) {
    m_figures->setDisabled(stale);
}

api::ReportQuery ReportPanel::query() const {
    return {m_span->span(), m_scope->node()};
}

void ReportPanel::showFrame(const api::Scope& scope, const api::Series& series, QList<Notice> notices) {
    setStale(false);
    m_scope->showScope(scope);
    for (Graph* graph : m_figures->findChildren<Graph*>()) graph->setSeries(series);

    if (scope.alone) {
        const QString alone = tr("Only node %1 is shown, because the others report through the database.")
                                  .arg(scope.node.value_or(QString()));
        const auto cause = std::ranges::find_if(
            notices, [&](const Notice& notice) { return notice.text.contains(*scope.alone); });
        if (cause == notices.end())
            notices.prepend({Tone::Bad, *scope.alone + u' ' + alone});
        else
            cause->text += u' ' + alone;
    }
    if (scope.silentSince)
        notices.prepend(
            {Tone::Warning, tr("Node %1 has been silent since %2. These are its last figures.")
                                .arg(scope.node.value_or(QString()), Format::recent(*scope.silentSince))});
    m_notices->setNotices(notices);
}

void ReportPanel::showFailure(const Error& error) {
    if (error.code == "node_not_found") {
        m_toast->pop(Tone::Warning, tr("Node %1 has left, so this is the whole fleet.").arg(m_scope->node()));
        m_scope->choose({});
        return;
    }
    setStale(true);
    if (error.kind != ErrorKind::Unreachable) // the window reports silence
        m_notices->setNotices({{Tone::Bad, error.detail}});
}

Client::Done<api::Confirmation> ReportPanel::announcing(const QString& done) {
    return [this, done](const Result<api::Confirmation>& change) {
        const auto [tone, text] = ConfirmationText::outcome(done, change);
        announce(tone, text);
    };
}

void ReportPanel::announce(Tone tone, const QString& text) {
    m_toast->pop(tone, text);
    m_poller.pollNow();
}

} // namespace waypost::ui
