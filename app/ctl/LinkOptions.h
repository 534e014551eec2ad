#pragma once

#include "app/ctl/Syntax.h"

namespace waypost::ctl {

// What both create and edit can set.
struct LinkOptions {
    std::optional<QString> title;
    std::optional<QString> expiry;
    std::optional<int> redirectStatus;
    bool strict = false;

    void declare(const Syntax& syntax) {
        syntax.option("-t,--title", "TEXT", title, "A name to find the link by");
        syntax.option(
            "-e,--expires", "WHEN", expiry,
            "A date (2031-01-01, at 00:00 UTC) or a time with an offset (2031-01-01T09:00:00+01:00)");
        syntax.number("--redirect-status", 301, 308, redirectStatus, "301, 302 (the default), 307 or 308");
        syntax.flag("--strict", strict, "Have a node that is cut off from the database refuse the link");
    }
};

} // namespace waypost::ctl
