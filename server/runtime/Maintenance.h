#pragma once

#include "server/base/SettingsSources.h"

// Work on a data folder whose server is stopped. Each says what it has done, for people.
namespace waypost::maintenance {

Result<QString> restore(const SettingsSources& sources, const QString& backup, const Clock& clock);
// From the SQLite file to the database in database.url.
Result<QString> move(const SettingsSources& sources, const Clock& clock);

} // namespace waypost::maintenance
