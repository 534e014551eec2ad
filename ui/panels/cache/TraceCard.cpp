#include "ui/panels/cache/TraceCard.h"

#include "ui/kit/EmptyState.h"
#include "ui/kit/Format.h"
#include "ui/kit/Icons.h"
#include "ui/models/LinkText.h"

namespace waypost::ui {

TraceCard::TraceCard(Client& client)
    : TableCard("trace", tr("Trace a code"),
                {{tr("Tier")}, {tr("Holds"), 8.8}, {tr("TTL"), 3.2, Qt::AlignRight}, {tr("A visit"), 6.2}}),
      m_client(client), m_code(new QLineEdit) {
    m_code->setObjectName("traceCode");
    m_code->setAccessibleName(tr("Code to trace"));
    m_code->setPlaceholderText(tr("A code or a short URL"));
    auto* traceButton = button("traceButton", tr("Trace"), "primary");
    auto* evictButton = button("evictButton", tr("Evict"));
    evictButton->setToolTip(tr("Drops this code from every cache. The link itself stays as it is."));

    auto* tools = row(nullptr, spacing::near - 2);
    tools->setContentsMargins(spacing::gap - 2, spacing::near, spacing::gap - 2, 2);
    tools->addWidget(m_code, 1);
    tools->addWidget(traceButton);
    tools->addWidget(evictButton);
    body()->insertLayout(1, tools);
    heading()->setContentsMargins(spacing::gap - 2, spacing::card - 1, spacing::gap - 2, 0);
    setFocusProxy(m_code);
    emptyState()->explain(icon("signpost-split"), tr("Follow one code"),
                          tr("See what each tier holds for it, in which version, and for how long."));
    setRows({});

    const auto offer = [this, traceButton, evictButton] {
        for (QPushButton* each : {traceButton, evictButton}) each->setDisabled(typedCode().isEmpty());
    };
    offer();
    connect(m_code, &QLineEdit::textChanged, this, offer);
    connect(m_code, &QLineEdit::returnPressed, traceButton, &QPushButton::click);
    connect(traceButton, &QPushButton::clicked, this, [this] { trace(typedCode()); });
    connect(evictButton, &QPushButton::clicked, this, [this] { emit evictionWanted(typedCode()); });
}

// If they can't be listed, the domains known so far will do.
void TraceCard::showEvent(QShowEvent* event) {
    TableCard::showEvent(event);
    m_client.listDomains(this, [this](const Result<api::Page<api::Domain>>& domains) {
        if (!domains) return;
        m_otherDomains.clear();
        for (const api::Domain& domain : domains->items)
            if (!domain.isDefault) m_otherDomains << domain.host;
    });
}

QString TraceCard::typedCode() const {
    const QString typed = m_code->text().trimmed().section(u'?', 0, 0);
    const QString code =
        QUrl::fromPercentEncoding(typed.section(u'/', -1, -1, QString::SectionSkipEmpty).toUtf8());
    const QString host =
        typed.contains(u'/') ? QUrl::fromUserInput(typed).host(QUrl::EncodeUnicode) : QString();
    return m_otherDomains.contains(host) ? code + u'@' + host : code;
}

void TraceCard::trace(const QString& code) {
    if (typedCode() != code) m_code->setText(code);
    setNote(tr("Tracing…"));
    m_client.traceCode(code, this, [this, ticket = ++m_latestTrace](const Result<api::Trace>& trace) {
        if (ticket != m_latestTrace) return;
        QList<Row> rows;
        if (trace) {
            for (const api::TraceStep& step : trace->items) rows << rowOf(step);
            setNote(tr("%1 at %2")
                        .arg(LinkText::path(trace->code),
                             Format::clock(toTime(QDateTime::currentDateTimeUtc()))));
        } else {
            emptyState()->explain(iconOf(Tone::Warning), tr("It can't be traced"), trace.error().detail);
            setNote({});
        }
        setRows(rows);
    });
}

QString TraceCard::tierName(api::Tier tier) {
    switch (tier) {
    case api::Tier::Local: return tr("Local");
    case api::Tier::Redis: return tr("Redis");
    case api::Tier::Replica: return tr("Replica");
    case api::Tier::Primary: return tr("Primary");
    }
    return {};
}

Cell TraceCard::holdingOf(const api::TraceStep& step) {
    const QString stamp = step.stamp ? tr("as of change %1").arg(Format::count(*step.stamp)) : QString();
    switch (step.holds) {
    case api::Holding::Nothing: return {tr("Nothing")};
    case api::Holding::Absence: return {tr("No such code"), stamp};
    case api::Holding::Link:
        return {tr("%1, v%2", "a link's status and version")
                    .arg(step.status ? LinkText::status(*step.status) : Format::unknown(),
                         step.version ? Format::count(*step.version) : Format::unknown()),
                stamp};
    case api::Holding::Unknown: break;
    }
    return {Format::unknown(), step.error.value_or(QString())};
}

Row TraceCard::rowOf(const api::TraceStep& step) {
    Cell life{Format::unknown()};
    if (step.ttlMs)
        life = {Format::span(Duration(std::abs(*step.ttlMs))), *step.ttlMs < 0 ? tr("over") : QString()};

    Cell visit = Cell::pill(Tone::Good, tr("Can use it"));
    if (step.holds == api::Holding::Unknown)
        visit = Cell::pill(Tone::Bad, tr("Unknown"), step.error.value_or(QString()));
    else if (step.holds == api::Holding::Nothing)
        visit = Cell::pill(Tone::Neutral, tr("Goes on"));
    else if (!step.usable)
        visit = Cell::pill(Tone::Warning, tr("Skips it"),
                           tr("What it holds may be older than a change, or the tier is not in use."));
    return {nameOf(step.tier) + u' ' + step.name,
            {Cell::strong(tierName(step.tier), step.name), holdingOf(step), life, visit}};
}

} // namespace waypost::ui
