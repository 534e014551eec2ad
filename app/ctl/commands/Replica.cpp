#include "app/ctl/Confirmation.h"
#include "app/ctl/commands/Commands.h"

namespace waypost::ctl {
namespace {

Result<void> takeOut(Session& session, const QString& name) {
    return order(session, "Took out " + name, &Client::takeReplicaOut, name, true);
}

Result<void> putBack(Session& session, const QString& name) {
    return order(session, "Put back " + name, &Client::takeReplicaOut, name, false);
}

} // namespace

void addReplica(const Syntax& parent) {
    const Syntax replica = parent.group("replica", "Take a replica out of use, or put it back");
    for (auto [syntax, name] : {replica.command("take-out", "Send it no more reads", takeOut),
                                replica.command("put-back", "Use it again, unless it lags", putBack)})
        syntax.argument("NAME", name, "As \"waypostctl replication\" shows it");
}

} // namespace waypost::ctl
