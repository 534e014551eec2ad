#include "server/limiter/Limiter.h"

namespace waypost {
namespace {

using namespace std::chrono_literals;
using api::Policy;
using limiting::BucketName;
using limiting::Verdict;

// Starts the work, and gives its outcome when that is ready.
std::future<Grant> whenDone(const std::function<void(Limiter::Done)>& start) {
    const auto promise = std::make_shared<std::promise<Grant>>();
    auto grant = promise->get_future();
    start([promise](const Grant& outcome) { promise->set_value(outcome); });
    return grant;
}

std::chrono::seconds retryAfter(Duration wait) {
    return std::max(std::chrono::ceil<std::chrono::seconds>(wait), 1s);
}

Grant grantOf(const BucketName& bucket, Rate rate, const Verdict& verdict) {
    static const QStringList subjects{"This account may make %1 links in %2 s.",
                                      "An address may ask for %1 unknown codes in %2 s.",
                                      "The key is wrong, and an address may send %1 wrong keys in %2 s."};
    Grant grant{verdict, bucket, rate};
    if (verdict.remaining > 0) return grant;
    const auto wait = retryAfter(verdict.retryIn);
    grant.refusal = {ErrorKind::Limited,
                     "rate_limited",
                     (subjects[static_cast<int>(bucket.policy)] + " Try again in %3 s, or raise limits.%4.")
                         .arg(rate.count)
                         .arg(std::chrono::duration<double>(rate.period).count())
                         .arg(wait.count())
                         .arg(nameOf(bucket.policy)),
                     {},
                     wait};
    return grant;
}

Error refusalBy(const api::CallerRule& rule, Time now) {
    return {ErrorKind::Limited,
            "caller_blocked",
            "An operator has blocked this caller" +
                (rule.expiresAt ? " until " + formatTime(*rule.expiresAt) : QString()) + u'.',
            {},
            retryAfter(rule.expiresAt ? *rule.expiresAt - now : 1h)};
}

} // namespace

Limiter::Limiter(const Settings& settings, redis::Redis* redis, const Roster& roster, const Clock& clock,
                 Metrics& metrics)
    : m_settings(settings), m_roster(roster), m_clock(clock), m_local(settings.limitAlgorithm, clock) {
    if (redis != nullptr) m_shared.emplace(settings.limitAlgorithm, *redis);
    for (const MetricName& name : metric::allowed) m_allowed.push_back(&metrics.counter(name));
    for (const MetricName& name : metric::refused) m_refused.push_back(&metrics.counter(name));
}

std::optional<Rate> Limiter::rateOf(Policy policy) const {
    if (policy == Policy::Create) return m_settings.createLimit;
    return policy == Policy::Miss ? m_settings.missLimit : m_settings.authLimit;
}

void Limiter::attempt(Policy policy, const Caller& caller, Done done) {
    decide(policy, caller, 1, [this, policy, done = std::move(done)](const Grant& grant) {
        count(policy, grant.granted, 1 - grant.granted);
        done(grant);
    });
}

Grant Limiter::attempt(Policy policy, const Caller& caller) {
    return whenDone([&](Done done) { attempt(policy, caller, std::move(done)); }).get();
}

Grant Limiter::reserve(Policy policy, const Caller& caller, qint64 cost) {
    return whenDone([&](Done done) { decide(policy, caller, cost, std::move(done)); }).get();
}

void Limiter::settle(Grant& grant, qint64 spent, qint64 refused) {
    count(grant.bucket.policy, spent, refused);
    if (grant.rate && spent < grant.granted)
        grant =
            whenDone([&](Done done) { take(grant.bucket, spent - grant.granted, std::move(done)); }).get();
}

void Limiter::count(Policy policy, qint64 allowed, qint64 refused) {
    m_allowed[static_cast<std::size_t>(policy)]->add(allowed);
    m_refused[static_cast<std::size_t>(policy)]->add(refused);
}

void Limiter::decide(Policy policy, const Caller& caller, qint64 cost, Done done) {
    const BucketName bucket{policy, caller.key};
    const Time now = m_clock.now();
    const auto rule = m_rules.ruleFor(caller, now);
    if (rule && rule->action == api::RuleAction::Block)
        done({{}, bucket, {}, refusalBy(*rule, now)});
    else if (rule || !rateOf(policy))
        done({{.granted = cost}, bucket});
    else
        take(bucket, cost, std::move(done));
}

void Limiter::take(const BucketName& bucket, qint64 cost, Done done) {
    if (!m_shared) {
        takeLocally(bucket, cost, done);
        return;
    }
    const Rate rate = *rateOf(bucket.policy);
    m_shared->take(bucket, rate, cost, [=, this, done = std::move(done)](const Result<Verdict>& verdict) {
        if (verdict)
            done(grantOf(bucket, rate, *verdict));
        else if (bucket.policy != Policy::Create || m_settings.onRedisFailure == OnRedisFailure::Local)
            takeLocally(bucket, cost, done);
        else if (m_settings.onRedisFailure == OnRedisFailure::Allow)
            done({{.granted = cost}, bucket});
        else
            done({{},
                  bucket,
                  {},
                  {ErrorKind::Unavailable, "limiter_unavailable",
                   "limits.on_redis_failure is deny, so no link can be made. " + verdict.error().detail}});
    });
}

void Limiter::takeLocally(const BucketName& bucket, qint64 cost, const Done& done) {
    Rate rate = *rateOf(bucket.policy);
    // Standing in for Redis, the nodes together must allow no more than it would.
    if (m_shared) rate.count = std::max<qint64>(rate.count / m_roster.liveCount(), 1);
    m_local.take(bucket, rate, cost,
                 [&](const Result<Verdict>& verdict) { done(grantOf(bucket, rate, *verdict)); });
}

std::optional<Error> Limiter::blocked(const Address& address) const {
    const Time now = m_clock.now();
    const auto rule = m_rules.ruleFor(address, now);
    return rule && rule->action == api::RuleAction::Block ? std::optional(refusalBy(*rule, now))
                                                          : std::nullopt;
}

Result<void> Limiter::resetShared(const BucketName& name) {
    // While Redis is down it is the local buckets that hold callers back.
    return m_shared && !degradation() ? m_shared->reset(name) : Result<void>();
}

std::optional<Error> Limiter::degradation() const {
    return m_shared ? m_shared->health().state().failure : std::nullopt;
}

std::vector<api::Bucket> Limiter::liveBuckets(std::size_t most) {
    auto names = m_shared && !degradation() ? m_shared->live() : m_local.live();
    std::vector<std::future<Grant>> looks;
    for (const BucketName& name : std::move(names).value_or(std::vector<BucketName>()))
        if (rateOf(name.policy))
            looks.push_back(whenDone([&](Done done) { take(name, 0, std::move(done)); }));

    std::vector<api::Bucket> buckets;
    for (auto& look : looks) {
        const Grant grant = look.get();
        if (grant.rate && grant.resetIn > Duration::zero())
            buckets.push_back({grant.bucket.policy, grant.bucket.caller, grant.rate->count, grant.remaining,
                               grant.resetIn.count(), grant.retryIn.count()});
    }
    std::ranges::sort(buckets, {}, [](const api::Bucket& bucket) {
        return std::tuple(static_cast<double>(bucket.remaining) / static_cast<double>(bucket.limit),
                          bucket.policy, bucket.key);
    });
    buckets.resize(std::min(buckets.size(), most));
    return buckets;
}

} // namespace waypost
