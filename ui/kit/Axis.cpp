#include "ui/kit/Axis.h"

#include <cmath>

namespace waypost::ui {

Axis Axis::covering(double highest, int maxSteps) {
    constexpr double slack = 1e-9; // 0.3 / 0.1 is a little over 3
    if (highest <= 0) return {};
    const double least = highest / std::max(1, maxSteps);
    const double power = std::pow(10, std::floor(std::log10(least)));
    double step = 10 * power;
    for (const double factor : {5.0, 2.5, 2.0, 1.0})
        if (factor * power >= least * (1 - slack)) step = factor * power;
    return {step, static_cast<int>(std::ceil((highest / step) - slack))};
}

Duration timeTickFor(Duration span, int maxTicks) {
    for (const int seconds : {5, 10, 15, 20, 30, 60, 120, 300, 600, 900, 1800})
        if (const std::chrono::seconds tick(seconds); tick * maxTicks >= span) return tick;
    return std::chrono::hours(1);
}

} // namespace waypost::ui
