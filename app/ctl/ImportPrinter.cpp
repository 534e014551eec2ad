#include "app/ctl/ImportPrinter.h"

#include "app/ctl/Cells.h"
#include "app/ctl/Table.h"

namespace waypost::ctl {
namespace {

constexpr const char* jsonStart = R"({"refusals":[)";

QString withFlag(const QString& text, const QString& option) {
    static const QMap<QString, QString> flags{
        {transfer::option::dateOrder, "--date-order day-first or month-first"},
        {transfer::option::encoding, "--encoding NAME"},
        {transfer::option::timeZone, "--time-zone ZONE"},
        {transfer::option::columns, "--column HEADING=FIELD"}};
    return flags.contains(option) ? text + " (" + flags[option] + u')' : text;
}

Table columnTable(const std::vector<transfer::Column>& columns) {
    Table table({"COLUMN", "HEADING", "READ AS", "FIRST VALUE"});
    for (qint64 number = 0; const transfer::Column& column : columns)
        table.add(
            {countCell(++number), textCell(column.heading), nameOf(column.field), textCell(column.example)});
    return table;
}

} // namespace

void ImportPrinter::add(const transfer::Refusal& refusal) {
    const QString code = refusal.code.isEmpty() ? QString() : " (" + refusal.code + u')';
    m_output.complain("line " + countCell(refusal.line) + code + ": " + refusal.cause);
    if (m_output.wantsJson()) m_output.write((m_hasRefusals ? "," : jsonStart) + api::toJson(refusal));
    m_hasRefusals = true;
}

Result<void> ImportPrinter::finish(const transfer::ImportReport& report, const Result<void>& outcome) {
    std::optional<Error> error;
    if (!outcome) {
        error = outcome.error();
        error->detail = withFlag(error->detail, error->field);
        if (report.rowsDone == 0 && !m_hasRefusals) return fail(*error);
    }
    if (m_output.wantsJson())
        printJson(report, error);
    else
        printForPeople(report);
    if (error) {
        m_output.complain(QString("After %1 of %2 rows: ").arg(report.rowsDone).arg(report.rows) +
                          error->detail);
        if (!m_isDryRun && error->code != "cancelled") // which says so itself
            m_output.note("Run the same command again to finish it. No link is made twice.");
    }
    return {};
}

void ImportPrinter::printJson(const transfer::ImportReport& report, const std::optional<Error>& error) {
    QJsonObject rest = api::encode(report).toObject();
    rest.insert("dry_run", m_isDryRun);
    rest.insert("error", error ? api::encode(api::Problem::from(*error)) : QJsonValue());
    if (!m_hasRefusals) m_output.write(jsonStart);
    m_output.write("]," + api::serialise(rest).mid(1) + '\n');
}

void ImportPrinter::printForPeople(const transfer::ImportReport& report) {
    for (const transfer::Note& note : report.notes) m_output.note(withFlag(note.text, note.option));
    Table summary;
    summary.add({"Format", report.format});
    summary.add({"Rows", countCell(report.rows)});
    summary.add({m_isDryRun ? QString("Would create") : QString("Created"), countCell(report.created)});
    summary.add({"There already", countCell(report.existing)});
    summary.add({m_isDryRun ? QString("Would refuse") : QString("Refused"), countCell(report.refused)});
    summary.print(m_output);
    if (!m_isDryRun) return;
    columnTable(report.columns).printAsSection(m_output);
    m_output.note("This was a dry run, and changed nothing.");
}

} // namespace waypost::ctl
