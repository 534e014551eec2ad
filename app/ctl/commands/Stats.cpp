#include "app/ctl/CodeArgument.h"
#include "app/ctl/StatsTables.h"
#include "app/ctl/commands/Commands.h"

#include <QTimeZone>

namespace waypost::ctl {
namespace {

struct StatsOptions {
    api::StatsQuery typed;
    std::optional<QString> interval;
    bool csv = false;
};

// TZ may hold a rule or a path, which the server would not know. Today's offset is then the nearest name.
QString localTimeZone() {
    const QByteArray name = QTimeZone::systemTimeZoneId();
    return QString::fromUtf8(QTimeZone::availableTimeZoneIds().contains(name)
                                 ? name
                                 : QTimeZone(QDateTime::currentDateTime().offsetFromUtc()).id());
}

Result<void> stats(Session& session, const StatsOptions& options) {
    Output& output = session.output();
    api::StatsQuery query = options.typed;
    if (options.csv && output.wantsJson()) return wrongUsage("Give --csv or --json, not both.");
    if (!query.link.isEmpty() && !query.tag.isEmpty()) return wrongUsage("Give a link or --tag, not both.");
    query.interval = fromName<api::Interval>(options.interval.value_or(QString())).value_or(query.interval);
    if (query.timeZone.isEmpty()) query.timeZone = localTimeZone();
    if (!query.link.isEmpty()) {
        WAYPOST_TRY(query.link, codeIn(session, query.link));
    }

    WAYPOST_TRY(const auto found, session.call<api::Stats>(&Client::stats, query));
    if (options.csv)
        output.writeCsv(found.toCsv());
    else
        output.result(found, [&] { printStats(output, found); });
    return {};
}

} // namespace

void addStats(const Syntax& parent) {
    auto [syntax, options] = parent.command("stats", "Show the clicks on a link, a tag or all links", stats);
    syntax.optionalFilledArgument("CODE", options.typed.link, codeHelp);
    syntax.filledOption("--tag", "TAG", options.typed.tag, "The links with this tag");
    syntax.choice("--by", namesOf(api::Interval{}), options.interval, "What each bar stands for [day]");
    syntax.filledOption("--from", "DATE", options.typed.from,
                        "The first day [30 days in all, or 2 by the hour]");
    syntax.filledOption("--to", "DATE", options.typed.to, "The last day, like 2031-01-31 [today]");
    syntax.filledOption("--time-zone", "ZONE", options.typed.timeZone,
                        "Such as Europe/Paris [this machine's]");
    syntax.flag("--csv", options.csv, "Print every figure as CSV");
}

} // namespace waypost::ctl
