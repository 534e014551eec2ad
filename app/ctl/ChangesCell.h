#pragma once

#include "server/api/AuditTypes.h"

namespace waypost::ctl {

// What an audit entry changed, on one line: "title: Old -> New; strict: true".
QString changesCell(const api::FieldChanges& changes);

} // namespace waypost::ctl
