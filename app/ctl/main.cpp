#include "app/ctl/commands/Commands.h"

#include <QCoreApplication>

int main(int argc, char** argv) {
    using namespace waypost::ctl;

    bool json = false;
    ServerChoice server;
    const auto action = parseCommandLine(argc, argv, [&](const Syntax& syntax) {
        syntax.flag("--json", json, "Print the API's own JSON, for scripts");
        syntax.option("--data-dir", "DIR", server.dataDir,
                      "Talk to the server that runs on this data folder");
        syntax.flag("--allow-http", server.allowHttp, "Send the key to another machine without HTTPS");
        for (const auto add :
             {addCreate,  addList,    addShow,    addEdit,    addRevoke,      addRestore, addTag,
              addHistory, addStats,   addQr,      addImport,  addExport,      addDomain,  addBlocked,
              addBackup,  addStatus,  addCache,   addLimiter, addReplication, addReplica, addNode,
              addOutbox,  addWebhook, addAccount, addKey,     addAudit})
            add(syntax);
    });
    if (!action) return action.error();

    // Output is UTF-8 in any locale. Under cron's, Qt would warn of that on every run.
    qputenv("LC_ALL", "C.UTF-8");
    const QCoreApplication application(argc, argv);
    Output output(json);
    Session session(server, output);
    if (const auto done = (*action)(session); !done) output.failure(done.error());
    return output.finish();
}
