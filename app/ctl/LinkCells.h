#pragma once

#include "server/api/LinkTypes.h"

// A link, as people read it.
namespace waypost::ctl {

// Says why, if there is none to show.
QString destinationCell(const api::Link& link);
QString clicksCell(const api::Link& link);
QString tagsCell(const api::Link& link);

QStringList linkHeadings();
QStringList linkRow(const api::Link& link);

} // namespace waypost::ctl
