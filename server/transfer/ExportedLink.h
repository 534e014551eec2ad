#pragma once

#include "server/api/LinkTypes.h"
#include "server/transfer/ExportJob.h"

namespace waypost::transfer {

// What a file starts with.
QByteArray exportHeader(ExportFormat format);
// A link's line. Its owner goes by name, since another server has other ids.
void appendExported(std::string& text, ExportFormat format, const api::Link& link,
                    const std::optional<QString>& owner);

} // namespace waypost::transfer
