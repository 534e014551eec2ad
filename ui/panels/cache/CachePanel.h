#pragma once

#include "ui/panels/ReportPanel.h"

namespace waypost::ui {

class Graph;
class TierCard;
class TraceCard;

// Which tier answers, and how fast?
class CachePanel : public ReportPanel {
    Q_OBJECT

public:
    explicit CachePanel(Client& client);

    void traceCode(const QString& code);

private:
    QLayout* buildGraphs();
    QList<Notice> showReport(const api::CacheReport& report);
    void showTiers(const api::CacheReport& report);
    void showRedis(const api::RedisReport& redis);
    void showLines(const api::CacheReport& report);
    QList<Notice> showBreakers(const std::vector<api::Breaker>& breakers);
    void evict(const QString& code);
    void confirmFlush();

    Client& m_client;
    TierCard* m_local;
    TierCard* m_redis;
    TierCard* m_replicas;
    TierCard* m_primary;
    Graph* m_answers = nullptr;
    Graph* m_hitRates = nullptr;
    Graph* m_latencies = nullptr;
    TraceCard* m_trace;
    api::Scope m_shownScope;
    bool m_hasRedis = false;
};

} // namespace waypost::ui
