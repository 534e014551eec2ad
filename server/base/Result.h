#pragma once

#include <QString>

#include <tl/expected.hpp>

#include <chrono>
#include <cstdint>

namespace waypost {

// What went wrong, in the terms a caller can act on. The values are the API's HTTP statuses.
enum class ErrorKind : std::uint16_t {
    Unreachable = 0, // no answer came; only a client sees this
    Invalid = 400,
    Unauthorized = 401,
    Forbidden = 403,
    NotFound = 404,
    MethodNotAllowed = 405,
    Timeout = 408,
    Conflict = 409,
    Stale = 412,
    TooLarge = 413,
    TargetTooLong = 414,
    ExpectationFailed = 417,
    Unprocessable = 422,
    Limited = 429,
    HeadersTooLarge = 431,
    Internal = 500,
    NotImplemented = 501,
    Unavailable = 503,
};

struct Error {
    ErrorKind kind = ErrorKind::Internal;
    QString code;   // stable, for programs
    QString detail; // names the cause, for people
    QString field;  // the input at fault, if one is
    std::chrono::seconds retryAfter{1};
};

template <class T> using Result = tl::expected<T, Error>;

inline tl::unexpected<Error> fail(Error error) {
    return tl::unexpected<Error>(std::move(error));
}

inline tl::unexpected<Error> fail(ErrorKind kind, QString code, QString detail, QString field = {}) {
    return fail(Error{kind, std::move(code), std::move(detail), std::move(field)});
}

} // namespace waypost

// Returns from the enclosing function if the Result failed.
#define WAYPOST_CHECK(...)                                                                                   \
    do {                                                                                                     \
        if (auto&& checked_ = (__VA_ARGS__); !checked_) return ::waypost::fail(checked_.error());            \
    } while (false)

// The same, and otherwise moves the value into `target`, which may be a declaration.
// NOLINTBEGIN(bugprone-macro-parentheses): a declaration can't stand in parentheses.
#define WAYPOST_TRY(target, ...) WAYPOST_TRY_AS(WAYPOST_JOIN(tried_, __LINE__), target, __VA_ARGS__)
#define WAYPOST_TRY_AS(name, target, ...)                                                                    \
    auto name = (__VA_ARGS__);                                                                               \
    if (!name) return ::waypost::fail(std::move(name).error());                                              \
    target = *std::move(name)
// NOLINTEND(bugprone-macro-parentheses)
#define WAYPOST_JOIN(a, b) WAYPOST_JOIN_EXPANDED(a, b)
#define WAYPOST_JOIN_EXPANDED(a, b) a##b
