#pragma once

#include "server/domain/Code.h"

namespace waypost {

// What tells a link from all others: its code, and the short domain that it is on.
struct LinkName {
    Code code;
    std::string domain; // empty for the default one

    // Both read "code" on the default domain, and otherwise "code@domain". No code holds an "@".
    static LinkName trusted(std::string_view text);
    [[nodiscard]] std::string text() const { return withDomain(code.utf8()); }
    // The key of caches and of the change log, which every spelling of the code shares.
    [[nodiscard]] std::string key() const { return withDomain(code.folded()); }

private:
    [[nodiscard]] std::string withDomain(std::string spelling) const {
        return domain.empty() ? std::move(spelling) : spelling + '@' + domain;
    }
};

inline LinkName LinkName::trusted(std::string_view text) {
    const std::size_t at = std::min(text.find('@'), text.size());
    return {Code::trusted(std::string(text.substr(0, at))),
            std::string(text.substr(std::min(at + 1, text.size())))};
}

} // namespace waypost
