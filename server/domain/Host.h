#pragma once

#include "server/base/Result.h"

namespace waypost {

// A URL's host, read as browsers read it (the WHATWG URL standard).
struct Host {
    QByteArray spelling; // as it came, but in lower case and punycode
    QByteArray
        identity; // the same for every way to write one host: 0x7f.1 and 127.0.0.1, "a.org." and "a.org"

    static Result<Host> parse(const QString& text);
};

} // namespace waypost
