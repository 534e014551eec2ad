#include "app/ctl/Cells.h"
#include "app/ctl/LinkFilters.h"
#include "app/ctl/NewFile.h"
#include "app/ctl/ProgressBar.h"
#include "app/ctl/RunJob.h"
#include "app/ctl/commands/Commands.h"
#include "server/transfer/ExportJob.h"

#include <QFileInfo>

#include <unistd.h>

namespace waypost::ctl {
namespace {

using transfer::ExportFormat;
using transfer::ExportJob;

struct ExportOptions {
    QString path;
    std::optional<QString> format;
    LinkFilters filters;
    bool force = false;
};

Result<void> runWithProgress(ExportJob& job, Output& output, bool toFile) {
    ProgressBar bar(output);
    // Rows that scroll by are progress enough.
    if (toFile || isatty(STDOUT_FILENO) == 0)
        QObject::connect(&job, &ExportJob::progressed, &bar,
                         [&] { bar.show(0, 0, "Exported " + counted(job.report().links, "link")); });
    // Only a file needs tidying up. In a pipe, signals should end this program as they end any other.
    return runToItsEnd(job, toFile ? std::optional(StopSignals()) : std::nullopt);
}

Result<void> exportLinks(Session& session, const ExportOptions& options) {
    Output& output = session.output();
    const bool toFile = !options.path.isEmpty() && options.path != "-";
    const bool mustBeJson = output.wantsJson() && !toFile;
    transfer::ExportOptions asked{.path = toFile ? options.path : QString()};
    asked.format = fromName<ExportFormat>(options.format.value_or(QString()))
                       .value_or(mustBeJson ? ExportFormat::JsonLines : transfer::formatOfPath(asked.path));
    if (mustBeJson && asked.format == ExportFormat::Csv)
        return wrongUsage("Without a file, give --json or --format csv, not both.");
    WAYPOST_TRY(asked.query, options.filters.query());
    // A pipe or a device is written to, and loses nothing by it.
    if (QFileInfo(asked.path).isFile() && !options.force) return fileExists(asked.path);

    WAYPOST_TRY(Client* const client, session.client());
    ExportJob job(*client, asked);
    if (const auto done = runWithProgress(job, output, toFile); !done) {
        std::clearerr(stdout); // or a failure to write there would be reported twice
        return fail(done.error());
    }
    const transfer::ExportReport& report = job.report();
    if (toFile)
        output.result(
            report, [&] { output.line("Exported " + counted(report.links, "link") + " to " + asked.path); });
    if (report.incomplete > 0)
        output.note("The export lacks the password or destination of " +
                    counted(report.incomplete, "protected link") + ". Only an admin's export holds those.");
    return {};
}

} // namespace

void addExport(const Syntax& parent) {
    auto [syntax, options] = parent.command("export", "Write links as CSV or JSON Lines", exportLinks);
    syntax.optionalFilledArgument("FILE", options.path, "Without one, or with -, writes to standard output");
    syntax.choice("--format", namesOf(ExportFormat{}), options.format, "By default as the file's name ends");
    syntax.flag("-f,--force", options.force, forceHelp);
    syntax.filledOption("--search", "TEXT", options.filters.typed.text, searchHelp);
    options.filters.declare(syntax);
}

} // namespace waypost::ctl
