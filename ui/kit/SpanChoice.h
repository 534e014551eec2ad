#pragma once

#include "server/base/Time.h"
#include "ui/kit/Segments.h"

namespace waypost::ui {

// How far back a panel's graphs and figures reach.
class SpanChoice : public Segments {
    Q_OBJECT

public:
    SpanChoice();

    [[nodiscard]] Duration span() const;
};

} // namespace waypost::ui
