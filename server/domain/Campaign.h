#pragma once

#include <QStringList>

namespace waypost {

// The UTM parameters that tell a destination's own analytics where a visitor came from.
struct Campaign {
    QString source;
    QString medium;
    QString name;
    QString term;
    QString content;

    // Each value that is set replaces the URL's own. The rest of the URL stays as it is.
    [[nodiscard]] QString addedTo(const QString& url) const;
};

} // namespace waypost
