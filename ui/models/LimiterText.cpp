#include "ui/models/LimiterText.h"

#include "ui/kit/Format.h"

namespace waypost::ui {
namespace {

// Rounded up, since "0 s" would say that the wait is over.
QString wait(qint64 milliseconds) {
    return Format::span(std::chrono::ceil<std::chrono::seconds>(Duration(milliseconds)));
}

} // namespace

QString LimiterText::policy(api::Policy policy) {
    switch (policy) {
    case api::Policy::Create: return tr("New links");
    case api::Policy::Miss: return tr("Unknown codes");
    case api::Policy::Auth: return tr("Wrong keys");
    }
    return {};
}

QString LimiterText::limit(const api::PolicyReport& policy) {
    if (!policy.limit || !policy.periodMs) return tr("No limit");
    const QString pattern =
        policy.policy == api::Policy::Create ? tr("%1 in %2 per account") : tr("%1 in %2 per address");
    return pattern.arg(Format::count(*policy.limit), Format::exactSpan(Duration(*policy.periodMs)));
}

QString LimiterText::summary(const api::LimiterReport& report) {
    const QMap<QString, QString> algorithms{{"token_bucket", tr("Token bucket")},
                                            {"fixed_window", tr("Fixed window")},
                                            {"sliding_log", tr("Sliding log")}};
    return tr("%1  ·  Visits in the slow queue: %2  ·  Totals %3")
        .arg(algorithms.value(report.algorithm, report.algorithm), Format::count(report.waiting),
             Format::inTheLast(Duration(report.spanMs)));
}

QString LimiterText::fallback(const api::LimiterReport& report) {
    if (report.onRedisFailure == "deny")
        return tr("New links are refused, and each node counts the other limits alone.");
    if (report.onRedisFailure == "allow")
        return tr("New links are not limited, and each node counts the other limits alone.");
    return tr("Each node counts alone, and allows its share of new links.");
}

QList<Column> LimiterText::bucketColumns() {
    return {{tr("Caller")},
            {tr("Remaining"), 6.5},
            {tr("Next attempt"), 7.5},
            {tr("Resets in"), 4, Qt::AlignRight}};
}

Row LimiterText::row(const api::Bucket& bucket) {
    const double share =
        static_cast<double>(bucket.remaining) / static_cast<double>(std::max<qint64>(1, bucket.limit));
    return {
        QString::number(static_cast<int>(bucket.policy)) + u' ' + bucket.key,
        {Cell::strong(bucket.key, policy(bucket.policy)),
         Cell::gauge(share < 0.25 ? Tone::Warning : Tone::Accent,
                     tr("%1 of %2").arg(Format::count(bucket.remaining), Format::count(bucket.limit)), share),
         bucket.retryInMs > 0 ? Cell::pill(Tone::Bad, tr("Held for %1").arg(wait(bucket.retryInMs)))
                              : Cell::pill(Tone::Good, tr("Allowed")),
         {wait(bucket.resetInMs)}}};
}

api::ResetBucket LimiterText::bucketOf(const QString& rowKey) {
    return {static_cast<api::Policy>(rowKey.section(u' ', 0, 0).toInt()), rowKey.section(u' ', 1)};
}

QList<Column> LimiterText::ruleColumns() {
    return {{tr("Caller")}, {tr("Rule"), 5}};
}

Row LimiterText::row(const api::CallerRule& rule) {
    return {rule.key,
            {Cell::strong(rule.key, rule.expiresAt ? tr("until %1").arg(Format::dateAndTime(*rule.expiresAt))
                                                   : tr("until it is removed")),
             rule.action == api::RuleAction::Block ? Cell::pill(Tone::Bad, tr("Blocked"))
                                                   : Cell::pill(Tone::Teal, tr("Exempt"))}};
}

} // namespace waypost::ui
