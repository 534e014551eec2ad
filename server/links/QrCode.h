#pragma once

#include "server/api/LinkTypes.h"

namespace waypost {

// Black on white, with its quiet margin. A PNG is at least `size` pixels wide: each module is a whole
// number of them, which keeps it sharp.
Result<QByteArray> qrCodeOf(const QString& shortUrl, api::QrFormat format, int size);

} // namespace waypost
