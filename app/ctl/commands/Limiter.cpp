#include "app/ctl/Cells.h"
#include "app/ctl/Confirmation.h"
#include "app/ctl/ReportOptions.h"
#include "app/ctl/Table.h"
#include "app/ctl/commands/Commands.h"

namespace waypost::ctl {
namespace {

constexpr const char* callerHelp = "account:ID, or an IP address";
constexpr const char* ruleCallerHelp = "account:ID, an IP address, or a range such as 192.0.2.0/24";

void printReport(Output& output, const api::LimiterReport& report, const ReportOptions& options) {
    Table summary;
    summary.add({"Nodes", scopeCell(report.scope)});
    summary.add({"Algorithm", report.algorithm});
    if (report.degraded) {
        summary.add({"Degraded", *report.degraded});
        summary.add({"Creates meanwhile", report.onRedisFailure});
    } else {
        summary.add({"Counted", report.shared ? QString("in Redis") : QString("by each node alone")});
    }
    summary.add({"Slow queue", countCell(report.waiting) + " waiting"});
    summary.print(output);

    Table policies({"POLICY", "LIMIT", "ALLOWED IN " + options.spanText(), "REFUSED"});
    for (const api::PolicyReport& policy : report.policies)
        policies.add({nameOf(policy.policy),
                      policy.limit ? countCell(policy.limit) + " in " + durationCell(policy.periodMs) : "off",
                      countCell(policy.allowed), countCell(policy.refused)});
    policies.printAsSection(output);

    Table buckets({"POLICY", "REMAINING", "RETRY IN", "WHOLE IN", "CALLER"});
    for (const api::Bucket& bucket : report.items)
        buckets.add({nameOf(bucket.policy), countCell(bucket.remaining) + " of " + countCell(bucket.limit),
                     bucket.retryInMs > 0 ? durationCell(bucket.retryInMs) : textCell({}),
                     durationCell(bucket.resetInMs), bucket.key});
    if (!report.items.empty()) buckets.printAsSection(output);

    Table rules({"RULE", "UNTIL", "CALLER"});
    for (const api::CallerRule& rule : report.rules)
        rules.add({nameOf(rule.action), timeCell(rule.expiresAt), rule.key});
    if (!report.rules.empty()) rules.printAsSection(output);
}

Result<void> limiter(Session& session, const ReportOptions& options) {
    WAYPOST_CHECK(options.show(session, &Client::limiterReport, printReport));
    return {};
}

struct ResetOptions {
    QString caller;
    std::optional<QString> policy;
};

Result<void> reset(Session& session, const ResetOptions& options) {
    const api::ResetBucket bucket{fromName<api::Policy>(options.policy.value_or(QString())), options.caller};
    return order(session, "Reset " + options.caller, &Client::resetBucket, bucket);
}

Result<void> setRule(Session& session, const api::SetCallerRule& rule) {
    const QString done = rule.action == api::RuleAction::Block ? QString("Blocked ") : QString("Exempted ");
    return order(session, done + rule.key + (rule.duration ? " for " + *rule.duration : QString()),
                 &Client::setCallerRule, rule);
}

void addRule(const Syntax& parent, const char* name, const char* help, api::RuleAction action) {
    auto [syntax, rule] = parent.command(name, help, setRule);
    rule.action = action;
    syntax.argument("CALLER", rule.key, ruleCallerHelp);
    syntax.option("--for", "TIME", rule.duration, "How long, as in 15m or 7d [until it is lifted]");
}

Result<void> lift(Session& session, const QString& caller) {
    return order(session, "Lifted the rule for " + caller, &Client::removeCallerRule, caller);
}

} // namespace

void addLimiter(const Syntax& parent) {
    auto [syntax, options] = parent.command("limiter", "Show who is held back, and until when", limiter);
    options.declare(syntax);

    auto [resetting, bucket] = syntax.command("reset", "Give a caller its whole allowance back", reset);
    resetting.argument("CALLER", bucket.caller, callerHelp);
    resetting.choice("--policy", namesOf(api::Policy{}), bucket.policy, "Only this allowance");

    addRule(syntax, "block", "Refuse a caller", api::RuleAction::Block);
    addRule(syntax, "exempt", "Free a caller from the limits", api::RuleAction::Exempt);

    auto [lifting, caller] = syntax.command("lift", "End a block or an exemption", lift);
    lifting.argument("CALLER", caller, ruleCallerHelp);
}

} // namespace waypost::ctl
