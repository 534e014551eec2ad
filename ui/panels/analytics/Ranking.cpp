#include "ui/panels/analytics/Ranking.h"

#include "ui/kit/BarList.h"
#include "ui/kit/Format.h"
#include "ui/kit/Label.h"

#include <QStandardItemModel>

#include <numeric>

namespace waypost::ui {

Ranking::Ranking(const QString& name, const QString& title, Naming naming)
    : m_naming(naming), m_model(new QStandardItemModel(0, 1, this)), m_list(new BarList(name, title)),
      m_note(new Label({}, TextStyle::Caption, 6)) {
    m_list->setModel(m_model);
    m_note->setObjectName(name + "Note");
    body()->setContentsMargins(spacing::card, spacing::gap, spacing::card, spacing::near);
    body()->addWidget(new Label(title, TextStyle::Strong));
    body()->addWidget(m_note);
    body()->addWidget(m_list, 1);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
}

void Ranking::setSources(const std::vector<api::ClicksFrom>& sources) {
    const double all = std::transform_reduce(sources.begin(), sources.end(), 0.0, std::plus(),
                                             [](const auto& it) { return static_cast<double>(it.clicks); });
    m_model->setRowCount(static_cast<int>(sources.size()));
    for (int place = 0; const api::ClicksFrom& source : sources) {
        const QString name = m_naming(source.name);
        const QString share =
            tr("%1, or %2 of the clicks")
                .arg(Format::count(source.clicks), Format::percent(static_cast<double>(source.clicks) / all));
        m_model->setItemData(m_model->index(place++, 0),
                             {{Qt::DisplayRole, name},
                              {BarList::countRole, source.clicks},
                              {Qt::AccessibleDescriptionRole, share},
                              {Qt::ToolTipRole, plainToolTip(name + u'\n' + share)}});
    }
    if (sources.empty())
        m_note->showText(tr("No clicks"));
    else
        m_note->showText(sources.size() == 1 && sources.front().name == "(unknown)" ? m_hint : QString());
}

} // namespace waypost::ui
