#include "app/ctl/LinkChanges.h"

#include "app/ctl/CodeArgument.h"
#include "app/ctl/Confirmation.h"

namespace waypost::ctl {
namespace {

using Outcome = Result<api::ChangedLink>;

template <class T> bool failsForEveryLink(const Result<T>& result) {
    return !result &&
           (result.error().kind == ErrorKind::Unreachable || result.error().kind == ErrorKind::Unauthorized ||
            result.error().code == wrongUsageCode);
}

QString pastTenseOf(api::BulkAction action) {
    switch (action) {
    case api::BulkAction::Revoke: return "Revoked";
    case api::BulkAction::Restore: return "Restored";
    case api::BulkAction::Tag: return "Tagged";
    case api::BulkAction::Untag: return "Untagged";
    }
    Q_UNREACHABLE();
}

void report(Output& output, const QString& done, const QString& typed, const Outcome& outcome) {
    if (outcome)
        reportChange(output, done, *outcome);
    else
        output.failure(outcome.error(), typed);
}

Outcome outcomeOf(const api::BatchOutcome& item, const api::Confirmation& confirmation) {
    if (item.link.value) return api::ChangedLink{confirmation, *item.link.value};
    return fail(item.error.value.value_or(api::Problem()).toError());
}

// One outcome for each code.
Result<std::vector<Outcome>> changeBatch(Session& session, const QStringList& codes, api::BulkChange change) {
    std::vector<Result<QString>> names;
    for (const QString& typed : codes) {
        const Result<QString>& name = names.emplace_back(codeIn(session, typed));
        if (failsForEveryLink(name)) return fail(name.error());
        if (name) change.links.push_back(*name);
    }
    api::BulkAnswer answer;
    if (!change.links.empty()) {
        WAYPOST_TRY(answer, session.call<api::BulkAnswer>(&Client::changeLinks, change));
    }
    if (answer.items.size() != change.links.size())
        return fail(ErrorKind::Unreachable, "unexpected_answer", "The server did not answer for every link.");

    std::vector<Outcome> outcomes;
    outcomes.reserve(names.size());
    auto answered = answer.items.cbegin();
    for (const Result<QString>& name : names)
        outcomes.push_back(name ? outcomeOf(*answered++, answer) : fail(name.error()));
    return outcomes;
}

} // namespace

void reportChange(Output& output, const QString& done, const api::ChangedLink& changed) {
    if (output.wantsJson()) output.write(api::toJson(changed) + '\n');
    reportConfirmation(output, done + u' ' + changed.link.shortUrl, changed);
}

Result<void> changeEach(Session& session, const QStringList& codes, api::BulkAction action,
                        const api::Tags& tags) {
    constexpr qsizetype batchSize = api::Batch::maxItems;
    for (qsizetype first = 0; first < codes.size(); first += batchSize) {
        const QStringList batch = codes.mid(first, batchSize);
        WAYPOST_TRY(const auto outcomes, changeBatch(session, batch, {.action = action, .tags = tags}));
        for (qsizetype index = 0; index < batch.size(); ++index)
            report(session.output(), pastTenseOf(action), batch[index], outcomes[index]);
    }
    return {};
}

Result<void> eraseEach(Session& session, const QStringList& codes) {
    for (const QString& typed : codes) {
        const Outcome erased = codeIn(session, typed).and_then([&](const QString& code) {
            return session.call<api::ChangedLink>(&Client::eraseLink, code);
        });
        if (failsForEveryLink(erased)) return fail(erased.error());
        report(session.output(), "Erased", typed, erased);
    }
    return {};
}

} // namespace waypost::ctl
