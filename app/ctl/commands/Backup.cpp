#include "app/ctl/Cells.h"
#include "app/ctl/Listing.h"
#include "app/ctl/NewFile.h"
#include "app/ctl/ProgressBar.h"
#include "app/ctl/commands/Commands.h"

namespace waypost::ctl {
namespace {

using BackupPage = api::Page<api::Backup>;

struct BackupOptions {
    QString path;
    std::optional<QString> name;
    bool force = false;
};

Result<api::Backup> backupNamed(Session& session, const QString& name) {
    WAYPOST_TRY(const auto page, session.call<BackupPage>(&Client::listBackups));
    const auto found = std::ranges::find(page.items, name, &api::Backup::name);
    if (found != page.items.end()) return *found;
    return fail(ErrorKind::NotFound, "backup_not_found",
                "There is no backup \"" + name + R"(". See "waypostctl backups".)");
}

Result<api::Backup> makeBackup(Session& session) {
    ProgressBar bar(session.output());
    bar.show(0, 0, "The server is making a backup");
    return session.call<api::Backup>(&Client::backUp);
}

Result<void> download(Session& session, const api::Backup& backup, NewFile& file) {
    ProgressBar bar(session.output());
    for (qint64 done = 0; done < backup.bytes;) {
        WAYPOST_TRY(const auto piece, session.call<QByteArray>(&Client::readBackup, backup.name, done));
        if (piece.size() != std::min(api::Backup::pieceBytes, backup.bytes - done))
            return fail(ErrorKind::Unreachable, "unexpected_answer",
                        "What the server sent is not of the backup's size, so it was not saved.");
        WAYPOST_CHECK(file.write(piece));
        done += piece.size();
        bar.show(done, backup.bytes, bytesCell(done) + " of " + bytesCell(backup.bytes));
    }
    return file.commit();
}

Result<void> keepOnServer(Session& session) {
    WAYPOST_TRY(const api::Backup backup, makeBackup(session));
    session.output().result(backup, [&] {
        session.output().line("Made " + backup.name + " (" + bytesCell(backup.bytes) + ") on the server");
    });
    return {};
}

Result<void> backUp(Session& session, const BackupOptions& options) {
    if (options.path.isEmpty() && !options.name) return keepOnServer(session);
    if (options.path.isEmpty() || options.path == "-")
        return wrongUsage("Give a file to save the backup as.");
    // Other commands have a "list", and this one would quietly make a file of that name.
    if (options.path == "list")
        return wrongUsage(R"(To list backups, run "waypostctl backups". For a file, write "./list".)");

    NewFile file(options.path, options.force);
    WAYPOST_CHECK(file.open()); // first, since each new backup pushes an old one out
    WAYPOST_TRY(const api::Backup backup,
                options.name ? backupNamed(session, *options.name) : makeBackup(session));
    WAYPOST_CHECK(download(session, backup, file));
    session.output().result(backup, [&] {
        session.output().line("Saved " + backup.name + " (" + bytesCell(backup.bytes) + ") as " +
                              options.path);
    });
    return {};
}

QStringList rowOf(const api::Backup& backup) {
    return {timeCell(backup.createdAt), nameOf(backup.kind), bytesCell(backup.bytes), backup.name};
}

Result<void> list(Session& session) {
    const Listing<api::Backup> listing{
        .headings = {"CREATED", "KIND", "SIZE", "NAME"},
        .row = rowOf,
        .whenEmpty = "There are no backups.",
        .fetch = [&](const QString& /*cursor*/) { return session.call<BackupPage>(&Client::listBackups); }};
    return listing.print(session.output());
}

} // namespace

void addBackup(const Syntax& parent) {
    auto [syntax, options] = parent.command("backup", "Back up an SQLite server, and download it", backUp);
    syntax.optionalFilledArgument("FILE", options.path,
                                  "Where to save it. Without one, it stays on the server");
    syntax.filledOption("--name", "NAME", options.name, "Download this backup, in place of making one");
    syntax.flag("-f,--force", options.force, forceHelp);

    parent.command("backups", "List the backups that the server keeps", list);
}

} // namespace waypost::ctl
