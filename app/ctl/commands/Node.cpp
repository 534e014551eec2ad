#include "app/ctl/Confirmation.h"
#include "app/ctl/commands/Commands.h"

namespace waypost::ctl {
namespace {

Result<void> drain(Session& session, const QString& id) {
    return order(session, "Drained " + id, &Client::drainNode, id, true);
}

Result<void> resume(Session& session, const QString& id) {
    return order(session, "Resumed " + id, &Client::drainNode, id, false);
}

Result<void> forget(Session& session, const QString& id) {
    WAYPOST_TRY(const auto answer, session.call<api::Empty>(&Client::forgetNode, id));
    session.output().result(answer, [&] { session.output().line("Forgot " + id); });
    return {};
}

} // namespace

void addNode(const Syntax& parent) {
    const Syntax node = parent.group("node", "Drain, resume or forget a node");
    for (auto [syntax, id] :
         {node.command("drain", "Make its /readyz fail, so that the balancer leaves it alone", drain),
          node.command("resume", "Undo a drain", resume),
          node.command("forget", "Vouch that a silent node is dead, so changes confirm without it", forget)})
        syntax.argument("ID", id, "As \"waypostctl replication\" shows it");
}

} // namespace waypost::ctl
