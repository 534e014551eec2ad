#pragma once

#include "server/api/OpsTypes.h"

// Values as people read them in a table. One that is absent or was not measured reads "-".
namespace waypost::ctl {

QString textCell(const std::optional<QString>& text);
QString timeCell(std::optional<Time> time); // RFC 3339 in UTC, to the second
QString countCell(std::optional<qint64> count);
QString counted(qint64 count, const QString& noun);    // "1 link", "2 links"
QString barCell(qint64 part, qint64 whole, int width); // never empty for a part above 0
QString yesOrNo(bool holds);
QString durationCell(std::optional<qint64> ms);
QString bytesCell(qint64 bytes);
QString figureCell(api::Figure figure, int decimals, const QString& unit = {});
QString percentCell(api::Figure share);
QString latencyCell(api::Figure ms);
QString percentilesCell(const api::Latency& latency);
QString scopeCell(const api::Scope& scope); // the nodes whose figures a report holds
QString withCause(const QString& text, const std::optional<QString>& cause);

} // namespace waypost::ctl
