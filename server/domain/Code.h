#pragma once

#include "server/base/Result.h"

#include <optional>
#include <string>

namespace waypost {

// What follows the slash in a short URL: 1 to 64 letters of any script, digits, '-' or '_', in NFC.
class Code {
public:
    static constexpr int maxLength = 64;

    // Any well-formed code, to look it up.
    static Result<Code> parse(const QString& text);
    // One that a user may choose: also not the name of a route.
    static Result<Code> parseAlias(const QString& text);
    // The code that a visitor's percent-encoded path asks for. A trailing slash, and the punctuation
    // that chat programs leave on a link, are forgiven.
    static std::optional<Code> fromPath(std::string_view path);
    static std::string_view withoutLeftovers(std::string_view path) {
        return path.substr(0, path.find_last_not_of("/.,)") + 1);
    }
    // For text that was a Code before it was stored, or that is letters and digits by construction.
    static Code trusted(std::string utf8) { return Code(std::move(utf8)); }

    Code() = default;

    [[nodiscard]] const std::string& utf8() const { return m_utf8; }
    [[nodiscard]] QString text() const { return QString::fromStdString(m_utf8); }
    // The same for every letter case. This is the key of caches and shards.
    [[nodiscard]] std::string folded() const;
    [[nodiscard]] bool isRouteName() const;

    bool operator==(const Code&) const = default;

private:
    explicit Code(std::string utf8) : m_utf8(std::move(utf8)) {}

    std::string m_utf8;
};

// Takes letter case out of text, for comparing codes and searching titles. Stored keys depend on it.
QString foldCase(const QString& text);

} // namespace waypost
