#include "ui/kit/SpanChoice.h"

#include "ui/kit/Format.h"

namespace waypost::ui {
namespace {

using namespace std::chrono_literals;

constexpr std::array<Duration, 4> spans{1min, 5min, 15min, 1h};

QStringList spanNames() {
    QStringList names;
    for (const Duration span : spans) names << Format::span(span);
    return names;
}

} // namespace

SpanChoice::SpanChoice() : Segments("span", spanNames(), 1) {
    setAccessibleName(tr("Time span"));
}

Duration SpanChoice::span() const {
    return spans.at(static_cast<std::size_t>(current()));
}

} // namespace waypost::ui
