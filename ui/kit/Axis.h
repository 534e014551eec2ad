#pragma once

#include "server/base/Time.h"

namespace waypost::ui {

// A value axis that runs from zero in round steps.
struct Axis {
    double step = 1;
    int steps = 1;

    // Reaches `highest` in at most `maxSteps` steps of 1, 2, 2.5 or 5 times a power of ten.
    static Axis covering(double highest, int maxSteps);

    [[nodiscard]] double top() const { return step * steps; }
};

// The shortest round interval of which at most `maxTicks` fit into `span`.
Duration timeTickFor(Duration span, int maxTicks);

} // namespace waypost::ui
