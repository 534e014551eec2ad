#pragma once

#include "server/api/Json.h"

// In every figure here, null means that nothing was measured. It never stands for zero.
namespace waypost::api {

using Figure = std::optional<double>;

// Graph data: point i of each line covers stepMs from start + i * stepMs.
struct Series {
    Time start;
    qint64 stepMs = 1000;
    QMap<QString, std::vector<Figure>> lines;

    static void fields(auto& self, auto&& field) {
        field("start", self.start);
        field("step_ms", self.stepMs);
        field("lines", self.lines);
    }
};

struct Latency {
    Figure p50Ms;
    Figure p90Ms;
    Figure p99Ms;

    static void fields(auto& self, auto&& field) {
        field("p50_ms", self.p50Ms);
        field("p90_ms", self.p90Ms);
        field("p99_ms", self.p99Ms);
    }
};

// What a report is asked for: how far back its graphs go (at most an hour), and whose figures it holds.
struct ReportQuery {
    Duration span = std::chrono::minutes(5);
    QString node; // empty for the whole fleet
};

// Whose figures a report holds.
struct Scope {
    std::optional<QString> node;     // null for the whole fleet
    std::vector<QString> nodes;      // those that can be asked for
    std::optional<QString> alone;    // why the answering node can report only itself, if so
    std::optional<Time> silentSince; // of the node asked for, whose figures are then that old

    static void fields(auto& self, auto&& field) {
        field("node", self.node);
        field("nodes", self.nodes);
        field("alone", self.alone);
        field("silent_since", self.silentSince);
    }
};

// Answers to visitors, by what they got.
template <class Number> struct ByOutcome {
    Number redirected{};  // 3xx
    Number notFound{};    // 404
    Number gone{};        // 410
    Number unavailable{}; // 503
    Number limited{};     // 429

    static void fields(auto& self, auto&& field) {
        field("redirected", self.redirected);
        field("not_found", self.notFound);
        field("gone", self.gone);
        field("unavailable", self.unavailable);
        field("limited", self.limited);
    }
};

struct TopLink {
    QString shortCode; // with "@domain" on another than the default one
    QString shortUrl;
    qint64 clicks = 0;

    static void fields(auto& self, auto&& field) {
        field("short_code", self.shortCode);
        field("short_url", self.shortUrl);
        field("clicks", self.clicks);
    }
};

struct Backend {
    QString name;   // "database", "redis", "limits_redis", or "replica HOST:PORT"
    QString engine; // "sqlite", "postgresql" or "redis"
    bool healthy = false;
    bool breakerOpen = false; // it is not being asked at all; a full disk, say, only stops writes
    Time since;               // when it last became healthy or unhealthy
    std::optional<QString> error;

    static void fields(auto& self, auto&& field) {
        field("name", self.name);
        field("engine", self.engine);
        field("healthy", self.healthy);
        field("breaker_open", self.breakerOpen);
        field("since", self.since);
        field("error", self.error);
    }
};

enum class Panel : std::uint8_t { Overview, Cache, Limiter, Replication, Outbox };

inline QStringList namesOf(Panel /*tag*/) {
    return {"overview", "cache", "limiter", "replication", "outbox"};
}

struct Alert {
    QString key; // the same for as long as it lasts, and when it is cleared
    QString kind;
    QString title;
    QString detail;
    Panel panel{}; // the one that explains it
    Time since;

    static void fields(auto& self, auto&& field) {
        field("key", self.key);
        field("kind", self.kind);
        field("title", self.title);
        field("panel", self.panel);
        field("detail", self.detail);
        field("since", self.since);
    }
};

enum class NodeState : std::uint8_t { Starting, Ready, Draining };

inline QStringList namesOf(NodeState /*tag*/) {
    return {"starting", "ready", "draining"};
}

struct Overview {
    Scope scope;
    // These, and the back ends, are of the node that was asked for, or else of the one that answers.
    QString version;
    QString nodeId;
    QString baseUrl;
    NodeState state{};
    Time startedAt;
    Time now;
    qint64 connections = 0;
    std::vector<Backend> backends;
    std::vector<Alert> alerts;
    ByOutcome<Figure> rates; // a second, over the last five seconds

    // The rest covers the span that was asked for.
    qint64 spanMs = 0;
    ByOutcome<qint64> totals;
    Latency latency;
    Figure hitRate; // of the local cache, from 0 to 1
    qint64 clicks = 0;
    qint64 linksCreated = 0;
    std::vector<TopLink> topLinks;
    // Lines: redirected, not_found, gone, unavailable, limited (each a second), p50_ms, p90_ms, p99_ms,
    // hit_rate.
    Series series;

    static void fields(auto& self, auto&& field) {
        field("scope", self.scope);
        field("version", self.version);
        field("node_id", self.nodeId);
        field("base_url", self.baseUrl);
        field("state", self.state);
        field("started_at", self.startedAt);
        field("now", self.now);
        field("connections", self.connections);
        field("backends", self.backends);
        field("alerts", self.alerts);
        field("rates", self.rates);
        field("span_ms", self.spanMs);
        field("totals", self.totals);
        field("latency", self.latency);
        field("hit_rate", self.hitRate);
        field("clicks", self.clicks);
        field("links_created", self.linksCreated);
        field("top_links", self.topLinks);
        field("series", self.series);
    }
};

} // namespace waypost::api
