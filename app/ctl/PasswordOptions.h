#pragma once

#include "app/ctl/Output.h"
#include "app/ctl/Syntax.h"

namespace waypost::ctl {

// Where a link's password comes from. It is never an argument, which `ps` would show to every user.
struct PasswordOptions {
    bool fromInput = false;
    std::optional<QString> file;

    void declare(const Syntax& syntax);

    [[nodiscard]] bool isGiven() const { return fromInput || file; }
    // Nothing if none is given.
    [[nodiscard]] Result<std::optional<QString>> read(Output& output) const;
};

} // namespace waypost::ctl
