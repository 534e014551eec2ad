#pragma once

#include "server/client/Client.h"
#include "ui/kit/Poller.h"

class QComboBox;
class QGridLayout;
class QPushButton;

namespace waypost::ui {

class Banner;
class Graph;
class Label;
class Ranking;
class Segments;
class Toast;

// Who clicks, and when: for one link, a tag or everything, in the local time zone.
class Analytics : public QWidget {
    Q_OBJECT

public:
    Analytics(Client& client, Toast* toast);

    void setTags(const QStringList& tags);
    // As api::Link::name() gives it.
    void showLink(const QString& name);
    // Without a tag, all links.
    void showTag(const QString& tag);

private:
    QLayout* buildTools();
    QWidget* buildTotals();
    void addRankings(QGridLayout* grid);
    void listSubjects();
    void askAnew();
    void ask(Poller::Ticket ticket);
    [[nodiscard]] api::StatsQuery query() const;
    void showStats(const api::Stats& stats);
    void exportCsv();

    Client& m_client;
    Toast* m_toast;
    QStringList m_tags;
    QString m_link;                    // the last one shown, which stays on the list
    api::StatsQuery m_subject;         // its link or its tag
    std::optional<api::Stats> m_stats; // only if they answer the current question
    QComboBox* m_subjects;
    Segments* m_span;
    Segments* m_interval;
    QPushButton* m_export;
    Banner* m_problem;
    QWidget* m_figures;
    Graph* m_graph;
    Label* m_clicks;
    Label* m_zone;
    QList<std::pair<qint64 api::CountedApart::*, Label*>> m_apart;
    QList<std::pair<std::vector<api::ClicksFrom> api::Stats::*, Ranking*>> m_rankings;
    Poller m_poller;
};

} // namespace waypost::ui
