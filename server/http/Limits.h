#pragma once

#include <chrono>
#include <cstddef>

// What one request, or one connection, may take.
namespace waypost::http::limits {

inline constexpr std::size_t kibibyte = 1024;
inline constexpr std::size_t requestLine = 16 * kibibyte;
inline constexpr std::size_t headers = 32 * kibibyte;
inline constexpr std::size_t body = 1024 * kibibyte;
inline constexpr std::size_t batchBody = 16 * body;
// What the bodies on one I/O thread may take together. Small ones are not counted, so that a crowd of
// uploads can't stop a create or a revoke.
inline constexpr std::size_t allBodies = 6 * batchBody;
inline constexpr std::size_t smallBody = 16 * kibibyte;

inline constexpr std::chrono::seconds headerTime{10};
inline constexpr std::chrono::seconds bodyTime{30};
inline constexpr std::chrono::seconds idleTime{75};
// For a client to take any of an answer.
inline constexpr std::chrono::seconds sendTime{30};
// Closing a socket with unread input resets it, which can destroy the answer. So it is read and
// discarded for this long first.
inline constexpr std::chrono::seconds lingerTime{2};
// For requests that have begun when the server is told to stop.
inline constexpr std::chrono::seconds drainTime{10};

} // namespace waypost::http::limits
