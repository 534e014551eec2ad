#include "app/ctl/ImportPrinter.h"
#include "app/ctl/ProgressBar.h"
#include "app/ctl/RunJob.h"
#include "app/ctl/commands/Commands.h"
#include "server/transfer/ImportJob.h"

namespace waypost::ctl {
namespace {

using transfer::Field;
using transfer::ImportJob;

struct ImportOptions {
    transfer::ImportOptions job;
    std::optional<QString> dateOrder;
    QStringList columns;
};

Result<QMap<QString, Field>> columnsIn(const QStringList& typed) {
    QMap<QString, Field> columns;
    for (const QString& pair : typed) {
        const QString heading = pair.section(u'=', 0, -2).trimmed();
        const auto field = fromName<Field>(pair.section(u'=', -1).trimmed().toLower());
        if (!pair.contains(u'=') || heading.isEmpty() || !field)
            return wrongUsage("--column: \"" + pair + "\" is not HEADING=FIELD, with one of the fields " +
                              namesOf(Field{}).join(", ") + u'.');
        columns.insert(heading, *field);
    }
    return columns;
}

Result<void> runWithProgress(ImportJob& job, Output& output) {
    ProgressBar bar(output);
    QObject::connect(&job, &ImportJob::progressed, &bar, [&] {
        const transfer::ImportReport& report = job.report();
        bar.show(report.rowsDone, report.rows,
                 report.rows == 0 ? QString("Reading the file")
                                  : QString("%1 of %2 rows").arg(report.rowsDone).arg(report.rows));
    });
    output.showForNow("Reading the file");
    return runToItsEnd(job, StopSignals());
}

Result<void> importFile(Session& session, const ImportOptions& options) {
    transfer::ImportOptions asked = options.job;
    asked.dateOrder = fromName<transfer::DateOrder>(options.dateOrder.value_or(QString()));
    WAYPOST_TRY(asked.columns, columnsIn(options.columns));
    if (asked.path == "-")
        return wrongUsage("An import reads its file twice, so it can't read standard input.");

    WAYPOST_TRY(Client* const client, session.client());
    ImportPrinter printer(session.output(), asked.dryRun);
    ImportJob job(*client, asked);
    QObject::connect(&job, &ImportJob::refused, &job,
                     [&printer](const transfer::Refusal& refusal) { printer.add(refusal); });
    const Result<void> outcome = runWithProgress(job, session.output());
    return printer.finish(job.report(), outcome);
}

} // namespace

void addImport(const Syntax& parent) {
    auto [syntax, options] = parent.command(
        "import", "Bring in links from a spreadsheet, another shortener or an export", importFile);
    syntax.argument("FILE", options.job.path, "CSV, JSON, JSON Lines, or one URL a line");
    syntax.flag("-n,--dry-run", options.job.dryRun, "Show what would happen, and how each column is read");
    syntax.choice("--date-order", namesOf(transfer::DateOrder{}), options.dateOrder,
                  "How to read 01/02/2024, if the file's other dates don't tell");
    syntax.filledOption("--encoding", "NAME", options.job.encoding, "Such as windows-1252 [UTF-8]");
    syntax.filledOption("--time-zone", "ZONE", options.job.timeZone,
                        "Of times that name none, such as Europe/Paris [UTC]");
    syntax.repeatedOption("--column", "HEADING=FIELD", options.columns,
                          "What a column holds, by its heading or number; may be repeated");
}

} // namespace waypost::ctl
