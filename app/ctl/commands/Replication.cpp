#include "app/ctl/Cells.h"
#include "app/ctl/ReportOptions.h"
#include "app/ctl/Table.h"
#include "app/ctl/commands/Commands.h"

namespace waypost::ctl {
namespace {

QString lagCell(std::optional<qint64> ms, std::optional<qint64> bytes) {
    return bytes ? durationCell(ms) + ", " + bytesCell(*bytes) : durationCell(ms);
}

QString healthCell(bool healthy, const std::optional<QString>& error) {
    return healthy ? QString("healthy") : withCause("down", error);
}

void addBackups(Table& table, const api::BackupStatus& backups) {
    table.add({"Last backup", backups.last ? timeCell(backups.last->createdAt) : QString("none")});
    table.add({"Next backup", timeCell(backups.nextAt)});
    if (backups.error) table.add({"Backup failed", *backups.error});
}

void printReplicas(Output& output, const std::vector<api::ReplicaReport>& replicas) {
    Table table({"REPLICA", "WRITE LAG", "FLUSH LAG", "REPLAY LAG", "STATE"});
    for (const api::ReplicaReport& replica : replicas)
        table.add({replica.name, lagCell(replica.writeLagMs, replica.writeLagBytes),
                   lagCell(replica.flushLagMs, replica.flushLagBytes),
                   lagCell(replica.lagMs, replica.lagBytes),
                   withCause(nameOf(replica.state).replace(u'_', u' '), replica.error)});
    table.printAsSection(output);
}

void printNodes(Output& output, const std::vector<api::NodeReport>& nodes) {
    Table table({"NODE", "LEASE", "BEHIND", "LAST SEEN", "VERSION", "STATE"});
    for (const api::NodeReport& node : nodes) {
        QString state = node.state ? nameOf(*node.state) : QString("silent");
        if (node.drained) state += ", drained by an operator";
        if (!node.hasLease && node.servesUntil) state += ", may serve until " + timeCell(node.servesUntil);
        table.add({node.id, yesOrNo(node.hasLease), countCell(node.behind), timeCell(node.lastSeenAt),
                   textCell(node.version), state});
    }
    table.printAsSection(output);
}

void printReport(Output& output, const api::ReplicationReport& report, const ReportOptions& options) {
    const api::PrimaryReport& primary = report.primary;
    Table table;
    table.add({"Primary",
               primary.name + " (" + primary.engine + "), " + healthCell(primary.healthy, primary.error)});
    if (report.replicas.empty())
        table.add({"Replicas", primary.engine == "sqlite"
                                   ? QString("none: SQLite is one file. For a replica, set database.url to "
                                             "PostgreSQL, and then database.replicas.")
                                   : QString("none. To add one, set database.replicas.")});
    if (report.redis) table.add({"Redis", healthCell(report.redis->healthy, report.redis->error)});
    if (report.backup) addBackups(table, *report.backup);
    table.add({"Change log", "at " + countCell(primary.position)});
    table.add({"Changes in " + options.spanText(),
               countCell(report.confirmed) + " confirmed, " + countCell(report.unconfirmed) + " not"});
    table.add({"Time to confirm", percentilesCell(report.confirmation)});
    table.print(output);

    if (!report.replicas.empty()) printReplicas(output, report.replicas);
    printNodes(output, report.nodes);
}

Result<void> replication(Session& session, const ReportOptions& options) {
    WAYPOST_CHECK(options.show(session, &Client::replicationReport, printReport));
    return {};
}

} // namespace

void addReplication(const Syntax& parent) {
    auto [syntax, options] =
        parent.command("replication", "Show how far behind each replica and node is", replication);
    options.declare(syntax);
}

} // namespace waypost::ctl
