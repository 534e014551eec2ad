#pragma once

#include <QString>

namespace waypost {

struct MetricName {
    const char* family;
    const char* labels;
    const char* help;

    [[nodiscard]] QString id() const { return QLatin1String(family) + u' ' + QLatin1String(labels); }
    [[nodiscard]] constexpr MetricName with(const char* otherLabels) const {
        return {family, otherLabels, help};
    }
};

// Every metric, named once for those who count and those who report.
namespace metric {

inline constexpr MetricName redirected{"waypost_redirects_total", R"(status="3xx")",
                                       "Answers to visitors, by status."};
inline constexpr MetricName notFound = redirected.with(R"(status="404")");
inline constexpr MetricName gone = redirected.with(R"(status="410")");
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

inline constexpr MetricName databaseReads{"waypost_database_reads_total", R"(role="primary")",
                                          "Visitors' lookups that reached a database."};
inline constexpr MetricName databaseUp{"waypost_backend_up", R"(backend="database")",
                                       "1 while a back end works, else 0."};
inline constexpr MetricName commits{"waypost_database_commits_total", "",
                                    "Commits, each of which may hold many writes."};

inline constexpr MetricName linksCreated{"waypost_links_created_total", "", "Links made."};
inline constexpr MetricName clicks{"waypost_clicks_total", "", "Redirects that counted as visits."};
inline constexpr MetricName clicksDropped{
    "waypost_clicks_dropped_total", "",
    "Clicks lost because the database was down and memory for them was full."};

} // namespace metric
} // namespace waypost
