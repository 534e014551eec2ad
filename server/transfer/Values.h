#pragma once

#include "server/base/Result.h"
#include "server/domain/Link.h"

// Cells as other programs, and people, write them. An error's detail says what the cell is not.
namespace waypost::transfer {

// With or without its scheme.
bool looksLikeUrl(const QString& text);
// Empty, or a word such as "n/a".
bool meansNothing(const QString& text);

Result<QString> readUrl(const QString& text);
Result<qint64> readCount(const QString& text);
Result<bool> readFlag(const QString& text);
Result<LinkStatus> readStatus(const QString& text);
// Each run of control characters becomes a space.
QString asOneLine(QString text);

} // namespace waypost::transfer
