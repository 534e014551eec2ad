#pragma once

#include "server/api/OpsTypes.h"

namespace waypost::api {

// A caller's key is "account:ID", an IPv4 address, or an IPv6 /64.

enum class Policy : std::uint8_t { Create, Miss, Auth };

inline QStringList namesOf(Policy /*tag*/) {
    return {"create", "miss", "auth"};
}

struct PolicyReport {
    Policy policy{};
    std::optional<qint64> limit; // null when it is off, as is the period
    std::optional<qint64> periodMs;
    qint64 allowed = 0; // in the span
    qint64 refused = 0;

    static void fields(auto& self, auto&& field) {
        field("policy", self.policy);
        field("limit", self.limit);
        field("period_ms", self.periodMs);
        field("allowed", self.allowed);
        field("refused", self.refused);
    }
};

// An allowance that is not whole.
struct Bucket {
    Policy policy{};
    QString key;
    qint64 limit = 0;
    qint64 remaining = 0;
    qint64 resetInMs = 0; // until it is whole again
    qint64 retryInMs = 0; // until one more attempt is allowed; 0 if one is

    static void fields(auto& self, auto&& field) {
        field("policy", self.policy);
        field("key", self.key);
        field("limit", self.limit);
        field("remaining", self.remaining);
        field("reset_in_ms", self.resetInMs);
        field("retry_in_ms", self.retryInMs);
    }
};

enum class RuleAction : std::uint8_t { Block, Exempt };

inline QStringList namesOf(RuleAction /*tag*/) {
    return {"block", "exempt"};
}

struct CallerRule {
    QString key; // may also be any range of addresses
    RuleAction action{};
    std::optional<Time> expiresAt;

    static void fields(auto& self, auto&& field) {
        field("key", self.key);
        field("action", self.action);
        field("expires_at", self.expiresAt);
    }
};

struct LimiterReport {
    Scope scope;
    QString algorithm;
    bool shared = false; // counted in Redis; else each node counts alone, and items are the answering node's
    std::optional<QString> degraded; // why Redis is not counting, if it should be
    QString onRedisFailure;
    std::vector<PolicyReport> policies;
    std::vector<Bucket> items; // emptiest first; at most 200
    std::vector<CallerRule> rules;
    qint64 waiting = 0; // visits in the slow queue
    qint64 spanMs = 0;
    // Lines, each a second: create_allowed, create_refused, and the same for miss and auth.
    Series series;

    static void fields(auto& self, auto&& field) {
        field("scope", self.scope);
        field("algorithm", self.algorithm);
        field("shared", self.shared);
        field("degraded", self.degraded);
        field("on_redis_failure", self.onRedisFailure);
        field("policies", self.policies);
        field("items", self.items);
        field("rules", self.rules);
        field("waiting", self.waiting);
        field("span_ms", self.spanMs);
        field("series", self.series);
    }
};

struct ResetBucket {
    std::optional<Policy> policy; // null for all of the caller's
    QString key;

    static void fields(auto& self, auto&& field) {
        field("policy", self.policy);
        field("key", self.key);
    }
};

struct SetCallerRule {
    QString key;
    std::optional<RuleAction> action;
    std::optional<QString> duration; // like 1h; null until it is removed

    static void fields(auto& self, auto&& field) {
        field("key", self.key);
        field("action", self.action);
        field("duration", self.duration);
    }
};

} // namespace waypost::api
