#pragma once

#include "app/ctl/Session.h"
#include "app/ctl/Syntax.h"

// Each of these has a file of its own, and adds its words to the command line.
namespace waypost::ctl {

void addCreate(const Syntax& parent);
void addList(const Syntax& parent);
void addShow(const Syntax& parent);
void addEdit(const Syntax& parent);
void addRevoke(const Syntax& parent);
void addRestore(const Syntax& parent);
void addTag(const Syntax& parent);
void addHistory(const Syntax& parent);
void addStats(const Syntax& parent);
void addQr(const Syntax& parent);
void addImport(const Syntax& parent);
void addExport(const Syntax& parent);
void addDomain(const Syntax& parent);
void addBlocked(const Syntax& parent);
void addBackup(const Syntax& parent);
void addStatus(const Syntax& parent);
void addCache(const Syntax& parent);
void addLimiter(const Syntax& parent);
void addReplication(const Syntax& parent);
void addReplica(const Syntax& parent);
void addNode(const Syntax& parent);
void addOutbox(const Syntax& parent);
void addWebhook(const Syntax& parent);
void addAccount(const Syntax& parent);
void addKey(const Syntax& parent);
void addAudit(const Syntax& parent);

} // namespace waypost::ctl
