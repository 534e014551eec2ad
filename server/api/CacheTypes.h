#pragma once

#include "server/api/OpsTypes.h"
#include "server/domain/Link.h"

namespace waypost::api {

// In these reports, counts run from each node's start. Hit rates (0 to 1) and latencies cover the span.

struct LocalCacheReport {
    qint64 hits = 0; // the negative and stale ones too
    qint64 misses = 0;
    Figure hitRate;
    Latency latency;
    qint64 negativeHits = 0;
    qint64 staleHits = 0;
    qint64 evictions = 0;
    qint64 entries = 0;
    qint64 bytes = 0;
    qint64 maxBytes = 0;

    static void fields(auto& self, auto&& field) {
        field("hits", self.hits);
        field("misses", self.misses);
        field("hit_rate", self.hitRate);
        field("latency", self.latency);
        field("negative_hits", self.negativeHits);
        field("stale_hits", self.staleHits);
        field("evictions", self.evictions);
        field("entries", self.entries);
        field("bytes", self.bytes);
        field("max_bytes", self.maxBytes);
    }
};

// Redis, or the replicas.
struct TierReport {
    qint64 hits = 0;
    qint64 misses = 0;
    qint64 outdated = 0; // misses where the tier held a value that may be older than a change
    Figure hitRate;
    Latency latency;

    static void fields(auto& self, auto&& field) {
        field("hits", self.hits);
        field("misses", self.misses);
        field("outdated", self.outdated);
        field("hit_rate", self.hitRate);
        field("latency", self.latency);
    }
};

// What Redis says of itself, other installations' entries included.
struct RedisServer {
    QString version;
    qint64 usedBytes = 0;
    std::optional<qint64> maxBytes; // null where it has no limit
    QString evictionPolicy;
    qint64 evictedKeys = 0;

    static void fields(auto& self, auto&& field) {
        field("version", self.version);
        field("used_bytes", self.usedBytes);
        field("max_bytes", self.maxBytes);
        field("eviction_policy", self.evictionPolicy);
        field("evicted_keys", self.evictedKeys);
    }
};

struct RedisReport : TierReport {
    QString address;
    qint64 lockWaits = 0;              // misses that waited for another node's read
    std::optional<RedisServer> server; // null while it can't be asked

    static void fields(auto& self, auto&& field) {
        TierReport::fields(self, field);
        field("address", self.address);
        field("lock_waits", self.lockWaits);
        field("server", self.server);
    }
};

// While a breaker is open, its back end is not asked, apart from probes.
struct Breaker {
    QString node;
    QString backend; // as in Backend::name
    bool open = false;
    Time since;
    std::optional<QString> error;

    static void fields(auto& self, auto&& field) {
        field("node", self.node);
        field("backend", self.backend);
        field("open", self.open);
        field("since", self.since);
        field("error", self.error);
    }
};

struct CacheReport {
    Scope scope;
    LocalCacheReport local;
    std::optional<RedisReport> redis;
    std::optional<TierReport> replicas;
    qint64 coalesced = 0;
    qint64 databaseReads = 0; // on the primary and the replicas
    qint64 primaryReads = 0;
    Latency primaryLatency;
    std::vector<Breaker> breakers;
    qint64 spanMs = 0;
    // Lines, each a second: local, redis, replica, primary (lookups that it answered), evictions,
    // negative_hits, stale_hits, coalesced. Also local_hit_rate, redis_hit_rate, replica_hit_rate,
    // local_p99_ms, redis_p99_ms, replica_p99_ms, primary_p99_ms, entries and bytes.
    Series series;

    static void fields(auto& self, auto&& field) {
        field("scope", self.scope);
        field("local", self.local);
        field("redis", self.redis);
        field("replicas", self.replicas);
        field("coalesced", self.coalesced);
        field("database_reads", self.databaseReads);
        field("primary_reads", self.primaryReads);
        field("primary_latency", self.primaryLatency);
        field("breakers", self.breakers);
        field("span_ms", self.spanMs);
        field("series", self.series);
    }
};

enum class Tier : std::uint8_t { Local, Redis, Replica, Primary };

inline QStringList namesOf(Tier /*tag*/) {
    return {"local", "redis", "replica", "primary"};
}

enum class Holding : std::uint8_t {
    Nothing,
    Absence, // that there is no such code
    Link,
    Unknown, // it could not be asked
};

inline QStringList namesOf(Holding /*tag*/) {
    return {"nothing", "absence", "link", "unknown"};
}

struct TraceStep {
    Tier tier{};
    QString name; // of the node or the server
    Holding holds{};
    std::optional<qint64> version;
    std::optional<LinkStatus> status;
    std::optional<qint64> ttlMs; // below zero where a local entry is served past its TTL
    std::optional<qint64> stamp; // the change log's number when the value was read
    bool usable = false;         // whether a visit would be answered from it
    std::optional<QString> error;

    static void fields(auto& self, auto&& field) {
        field("tier", self.tier);
        field("name", self.name);
        field("holds", self.holds);
        field("version", self.version);
        field("status", self.status);
        field("ttl_ms", self.ttlMs);
        field("stamp", self.stamp);
        field("usable", self.usable);
        field("error", self.error);
    }
};

// What each tier holds for a code, in the order in which a visit tries them. Tracing alters no cache.
struct Trace {
    QString code;
    std::vector<TraceStep> items;

    static void fields(auto& self, auto&& field) {
        field("code", self.code);
        field("items", self.items);
    }
};

struct Flush {
    bool keepRedis = false;      // empty only the local caches
    std::optional<QString> node; // only this node's local cache

    static void fields(auto& self, auto&& field) {
        field("keep_redis", self.keepRedis);
        field("node", self.node);
    }
};

} // namespace waypost::api
