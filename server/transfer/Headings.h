#pragma once

#include "server/transfer/ImportTypes.h"

// What other shorteners, and people, call the columns. Letter case, spaces and punctuation don't count.
namespace waypost::transfer {

inline constexpr QLatin1String ownFormat("Waypost");

bool isKnownHeading(const QString& heading);
QString formatOf(const QStringList& headings);
// Gives each column its field: the one chosen, or else the one that its heading and example suggest.
Result<void> assignFields(std::vector<Column>& columns, const QString& format,
                          const QMap<QString, Field>& chosen);

} // namespace waypost::transfer
