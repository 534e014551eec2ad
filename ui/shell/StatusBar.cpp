#include "ui/shell/StatusBar.h"

#include "ui/kit/Format.h"
#include "ui/kit/Label.h"
#include "ui/kit/Pill.h"
#include "ui/models/AlertText.h"
#include "ui/models/BackendText.h"
#include "ui/shell/ServerWatch.h"

namespace waypost::ui {

StatusBar::StatusBar()
    : m_state(new Pill("serverState")), m_baseUrl(new Label({}, TextStyle::Caption)),
      m_note(new Label({}, TextStyle::Caption)), m_alerts(new Pill("alertCount")),
      m_backends(new Pill("backendHealth")) {
    m_baseUrl->setObjectName("baseUrl");
    m_note->setObjectName("serverNote");
    m_note->setAlignment(Qt::AlignRight);
    setSizeGripEnabled(false);

    auto* content = new QWidget;
    auto* items = row(content, spacing::gap - 2);
    items->setContentsMargins(spacing::near, 2, spacing::near, 2);
    items->addWidget(m_state);
    items->addWidget(m_baseUrl);
    items->addWidget(m_note, 1);
    items->addWidget(m_alerts);
    items->addWidget(m_backends);
    addPermanentWidget(content, 1);
}

void StatusBar::showState(Tone tone, const QString& state) {
    m_state->setState(tone, state);
    m_baseUrl->clear();
    m_note->clear();
    m_alerts->hide();
    m_backends->hide();
}

void StatusBar::showServer(const ServerWatch& watch, const QString& note) {
    const std::optional<api::Overview>& overview = watch.lastAnswer();
    if (watch.trouble()) {
        m_state->setState(Tone::Bad, tr("Not answering"));
        m_note->setText(tr("Last heard from at %1").arg(Format::clock(watch.lastHeardAt())));
        m_alerts->hide();
        m_backends->setState(Tone::Neutral, tr("Health unknown"));
        return;
    }

    m_note->setText(note);
    if (!overview) {
        m_state->setState(Tone::Good, tr("Connected"));
        m_backends->hide();
        return;
    }

    switch (overview->state) {
    case api::NodeState::Starting: m_state->setState(Tone::Warning, tr("Starting")); break;
    case api::NodeState::Ready: m_state->setState(Tone::Good, tr("Running")); break;
    case api::NodeState::Draining: m_state->setState(Tone::Warning, tr("Draining")); break;
    }
    m_baseUrl->setText(overview->baseUrl);

    showAlerts(overview->alerts);

    QStringList healthy;
    QStringList failing;
    for (const api::Backend& backend : overview->backends)
        (backend.healthy ? healthy : failing) << BackendText::name(backend);
    // A long list would widen the window.
    const QStringList& named = failing.isEmpty() ? healthy : failing;
    const QString subject = named.size() > 2 ? tr("%Ln back ends", nullptr, static_cast<int>(named.size()))
                                             : QLocale().createSeparatedList(named);
    if (failing.isEmpty())
        m_backends->setState(Tone::Good, tr("%1 healthy").arg(subject));
    else
        m_backends->setState(Tone::Bad, tr("%1 failing").arg(subject));
    m_backends->setToolTip(plainToolTip(named.join(u'\n')));
    m_backends->setVisible(!overview->backends.empty());
}

void StatusBar::showAlerts(const std::vector<api::Alert>& alerts) {
    QStringList titles;
    for (const api::Alert& alert : alerts) titles << AlertText::title(alert);
    const int count = static_cast<int>(titles.size());
    m_alerts->setState(Tone::Warning, count == 1 ? tr("1 alert") : tr("%Ln alerts", nullptr, count));
    m_alerts->setToolTip(plainToolTip(titles.join(u'\n')));
    m_alerts->setVisible(count > 0);
}

} // namespace waypost::ui
