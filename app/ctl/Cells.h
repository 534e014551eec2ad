#pragma once

#include "server/api/OpsTypes.h"

// Values as people read them in a table. One that is absent or was not measured reads "-".
namespace waypost::ctl {

QString textCell(const std::optional<QString>& text);
QString timeCell(std::optional<Time> time); // RFC 3339 in UTC, to the second
QString countCell(qint64 count);
QString bytesCell(qint64 bytes);
QString figureCell(api::Figure figure, int decimals, const QString& unit = {});
QString percentCell(api::Figure share);

} // namespace waypost::ctl
