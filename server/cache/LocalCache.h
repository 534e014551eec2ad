#pragma once

#include "server/base/Clock.h"
#include "server/base/Metrics.h"
#include "server/base/Settings.h"
#include "server/cache/Lease.h"

#include <memory>

namespace waypost {

// This node's cache of what codes resolve to, by LinkName::key(). Safe from any thread.
class LocalCache {
public:
    static constexpr Duration absentLifetime = std::chrono::seconds(5);

    struct Hit {
        std::shared_ptr<const Resolution> value; // null on a miss
        bool stale = false;                      // past its TTL
        bool due = false;                        // to be read again by this caller; at most once a second
    };

    struct Inspection {
        Resolution value;
        Duration freshFor;
        bool usable;
    };

    LocalCache(const Settings& settings, const Lease& lease, const Clock& clock, Metrics& metrics);
    ~LocalCache();
    Q_DISABLE_COPY_MOVE(LocalCache)

    [[nodiscard]] Hit find(std::string_view key);
    // Leaves no trace on the entry.
    [[nodiscard]] std::optional<Inspection> inspect(std::string_view key);
    // False if the value may be older than a confirmed change: one that this node has seen, or, once
    // its lease has run out, one that it may have missed.
    [[nodiscard]] bool trusts(std::string_view key, const Resolution& value);
    // Says whether the value is trusted.
    bool put(const std::string& key, Resolution value);

    // Drops the entry, and refuses from now on any value for it that was read before `change`.
    void invalidate(std::string_view key, Position change);
    // Refuses from now on any "no such code" that was read before `change`.
    void doubtAbsences(Position change);
    // Drops everything, and refuses any value that was read before `position`.
    void restartAt(Position position);
    void clear();

private:
    struct Stripe;
    Stripe& stripeOf(quint64 keyHash);

    Duration m_ttl;
    Duration m_staleLimit;
    const Lease& m_lease;
    const Clock& m_clock;
    std::vector<std::unique_ptr<Stripe>> m_stripes;
};

// Links cached in one burst would expire together and stampede the database, so each lifetime is
// cut by a random share of up to a tenth.
Duration jittered(Duration lifetime);

} // namespace waypost
