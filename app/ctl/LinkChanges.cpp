#include "app/ctl/LinkChanges.h"

#include "app/ctl/CodeArgument.h"
#include "app/ctl/Confirmation.h"

namespace waypost::ctl {
namespace {

bool failsForEveryLink(const Error& error) {
    return error.kind == ErrorKind::Unreachable || error.kind == ErrorKind::Unauthorized ||
           error.code == wrongUsageCode;
}

} // namespace

void reportChange(Output& output, const QString& done, const api::ChangedLink& changed) {
    if (output.wantsJson()) output.write(api::toJson(changed) + '\n');
    reportConfirmation(output, done + u' ' + changed.link.shortUrl, changed);
}

Result<void> changeEach(Session& session, const QStringList& codes, LinkChange change, const QString& done) {
    for (const QString& typed : codes) {
        const auto changed = codeIn(session, typed).and_then([&](const QString& code) {
            return session.call<api::ChangedLink>(change, code);
        });
        if (changed)
            reportChange(session.output(), done, *changed);
        else if (failsForEveryLink(changed.error()))
            return fail(changed.error());
        else
            session.output().failure(changed.error(), typed);
    }
    return {};
}

} // namespace waypost::ctl
