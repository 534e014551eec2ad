#pragma once

#include <QString>

#include <array>

namespace waypost {

struct MetricName {
    const char* family;
    const char* labels;
    const char* help;
    double unit = 1; // what one step of a gauge is to Prometheus, which wants seconds

    [[nodiscard]] QString id() const { return QLatin1String(family) + u' ' + QLatin1String(labels); }
    [[nodiscard]] constexpr MetricName with(const char* otherLabels) const {
        return {family, otherLabels, help, unit};
    }
};

// Every metric, named once for those who count and those who report.
namespace metric {

inline constexpr MetricName redirected{"waypost_redirects_total", R"(status="3xx")",
                                       "Answers to visitors, by status."};
inline constexpr MetricName notFound = redirected.with(R"(status="404")");
inline constexpr MetricName gone = redirected.with(R"(status="410")");
inline constexpr MetricName limited = redirected.with(R"(status="429")");
inline constexpr MetricName unavailable = redirected.with(R"(status="503")");
inline constexpr MetricName redirectTime{
    "waypost_redirect_duration_seconds", "",
    "From a visitor's request being readable to its answer being written."};

inline constexpr MetricName apiSucceeded{"waypost_api_requests_total", R"(status="2xx")",
                                         "API answers, by status."};
inline constexpr MetricName apiRefused = apiSucceeded.with(R"(status="4xx")");
inline constexpr MetricName apiFailed = apiSucceeded.with(R"(status="5xx")");
inline constexpr MetricName apiTime{"waypost_api_duration_seconds", "",
                                    "From an API request being readable to its answer being written."};

inline constexpr MetricName connections{"waypost_connections", "", "Open connections."};
inline constexpr MetricName connectionsEvicted{"waypost_connections_evicted_total", "",
                                               "Connections closed to make room at the cap."};
inline constexpr MetricName requestsRejected{"waypost_requests_rejected_total", "",
                                             "Requests that were malformed, too large or too slow."};

inline constexpr MetricName localHits{"waypost_cache_hits_total", R"(tier="local")",
                                      "Lookups that a cache answered."};
inline constexpr MetricName localMisses{"waypost_cache_misses_total", R"(tier="local")",
                                        "Lookups that a cache could not answer."};
inline constexpr MetricName redisHits = localHits.with(R"(tier="redis")");
inline constexpr MetricName redisMisses = localMisses.with(R"(tier="redis")");
inline constexpr MetricName replicaHits = localHits.with(R"(tier="replica")");
inline constexpr MetricName replicaMisses = localMisses.with(R"(tier="replica")");
inline constexpr MetricName redisOutdated{
    "waypost_cache_outdated_total", R"(tier="redis")",
    "Misses where the tier held a value that may be older than a change."};
inline constexpr MetricName replicaOutdated = redisOutdated.with(R"(tier="replica")");
inline constexpr MetricName localTime{
    "waypost_lookup_duration_seconds", R"(tier="local")",
    "Time that a tier took to look a code up. Locally, one lookup in 64 is timed."};
inline constexpr MetricName redisTime = localTime.with(R"(tier="redis")");
inline constexpr MetricName replicaTime = localTime.with(R"(tier="replica")");
inline constexpr MetricName primaryTime = localTime.with(R"(tier="primary")");
inline constexpr MetricName lockWaits{"waypost_cache_lock_waits_total", "",
                                      "Misses that waited for another node's read of the same code."};
inline constexpr MetricName negativeHits{"waypost_cache_negative_hits_total", "",
                                         "Local hits that said there is no such code."};
inline constexpr MetricName staleHits{"waypost_cache_stale_hits_total", "",
                                      "Local hits served past their TTL while being read again."};
inline constexpr MetricName coalesced{"waypost_cache_coalesced_total", "",
                                      "Misses that shared another's read."};
inline constexpr MetricName evictions{"waypost_cache_evictions_total", "",
                                      "Local entries dropped to make room."};
inline constexpr MetricName cacheEntries{"waypost_cache_entries", "", "Entries in the local cache."};
inline constexpr MetricName cacheBytes{"waypost_cache_bytes", "",
                                       "Memory that the local cache's entries take."};

inline constexpr MetricName cacheMaxBytes{"waypost_cache_max_bytes", "", "The most that they may take."};

inline constexpr MetricName primaryReads{"waypost_database_reads_total", R"(role="primary")",
                                         "Visitors' lookups that reached a database."};
inline constexpr MetricName replicaReads = primaryReads.with(R"(role="replica")");
inline constexpr MetricName databaseUp{"waypost_backend_up", R"(backend="database")",
                                       "1 while a back end works, else 0."};
inline constexpr MetricName redisUp = databaseUp.with(R"(backend="redis")");
inline constexpr MetricName limitsRedisUp = databaseUp.with(R"(backend="limits_redis")");
inline constexpr MetricName commits{"waypost_database_commits_total", "",
                                    "Commits, each of which may hold many writes."};

inline constexpr MetricName linksCreated{"waypost_links_created_total", "", "Links made."};
inline constexpr MetricName clicks{"waypost_clicks_total", "", "Redirects that counted as visits."};
inline constexpr MetricName clicksDropped{
    "waypost_clicks_dropped_total", "",
    "Clicks lost because the database was down and memory for them was full."};

// These three get a replica's name as their label.
inline constexpr MetricName replicaUp{"waypost_replica_up", "", "1 while a replica answers, else 0."};
inline constexpr MetricName replicaLag{"waypost_replica_lag_seconds", "", "How old a replica's data is.",
                                       0.001};
inline constexpr MetricName replicaLagBytes{"waypost_replica_lag_bytes", "",
                                            "Log that a replica has yet to replay."};
inline constexpr MetricName confirmTime{"waypost_confirmation_duration_seconds", "",
                                        "From a change's commit until every node had it."};
inline constexpr MetricName confirmed{"waypost_changes_total", R"(confirmed="true")",
                                      "Changes that every node had in time, or had not."};
inline constexpr MetricName unconfirmed = confirmed.with(R"(confirmed="false")");

// In the order of api::Policy.
inline constexpr MetricName allowedCreates{"waypost_limiter_allowed_total", R"(policy="create")",
                                           "Attempts within a limit."};
inline constexpr std::array allowed{allowedCreates, allowedCreates.with(R"(policy="miss")"),
                                    allowedCreates.with(R"(policy="auth")")};
inline constexpr MetricName refusedCreates{"waypost_limiter_refused_total", R"(policy="create")",
                                           "Attempts past a limit, or by a blocked caller."};
inline constexpr std::array refused{refusedCreates, refusedCreates.with(R"(policy="miss")"),
                                    refusedCreates.with(R"(policy="auth")")};
inline constexpr MetricName slowLane{"waypost_limiter_waiting", "",
                                     "Visits that wait in the slow queue of addresses past limits.miss."};

inline constexpr MetricName deliveries{"waypost_outbox_attempts_total", R"(outcome="delivered")",
                                       "Attempts to deliver a mail or a webhook."};
inline constexpr MetricName deliveryFailures = deliveries.with(R"(outcome="failed")");
// Every node reports the whole outbox in these three.
inline constexpr MetricName outboxWaiting{"waypost_outbox_rows", R"(state="waiting")",
                                          "Rows of the outbox that have not been delivered."};
inline constexpr MetricName outboxDead = outboxWaiting.with(R"(state="dead")");
inline constexpr MetricName outboxOldest{"waypost_outbox_oldest_seconds", "",
                                         "The age of the oldest row that waits, or 0.", 0.001};

} // namespace metric
} // namespace waypost
