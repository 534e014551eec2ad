#pragma once

#include "ui/kit/Theme.h"

#include <QIcon>

namespace waypost::ui {

// One of the icons that ui/CMakeLists.txt builds in. It takes its colour from the theme as it is painted.
QIcon icon(const QString& name, Tone tone = Tone::Neutral);

// Stands beside a message, so that its tone is not told by colour alone.
QIcon iconOf(Tone tone);

QIcon applicationIcon();

} // namespace waypost::ui
