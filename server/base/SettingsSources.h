#pragma once

#include "server/base/Settings.h"

#include <QProcessEnvironment>

namespace waypost {

// Where a server's settings come from. A flag beats the environment, which beats the file.
struct SettingsSources {
    QString dataDir;
    QString configFile;      // empty for waypost.toml in the data folder, which need not exist
    QStringList assignments; // KEY=VALUE, from flags; the last one wins
    QProcessEnvironment environment;
};

// Fails on an unknown key or a bad value, naming it and where it came from.
Result<Settings> loadSettings(const SettingsSources& sources);

// WAYPOST_DATA_DIR, or else "waypost" in the user's data folder.
QString defaultDataDir(const QProcessEnvironment& environment);

} // namespace waypost
