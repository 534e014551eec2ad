#pragma once

#include "server/base/Result.h"

#include <array>
#include <string_view>

struct sockaddr_storage; // NOLINT(readability-identifier-naming)

namespace waypost {

// An IP address as a plain value, cheap enough to carry on every request. IPv4 is mapped into IPv6.
struct Address {
    std::array<quint8, 16> bytes{};

    static Address of(const sockaddr_storage& peer);
    // Only the full forms: to Qt, "1" and "10.1" are addresses too.
    static std::optional<Address> parse(std::string_view text);

    [[nodiscard]] bool isV4() const;
    [[nodiscard]] Address firstBits(int count) const;

    auto operator<=>(const Address&) const = default;
};

struct AddressRange {
    Address first;
    int bits = 128; // of the mapped form

    // "203.0.113.9", "10.0.0.0/8" or "2001:db8::/32".
    static Result<AddressRange> parse(const QString& text);
    // What one subscriber has: an IPv4 address, or an IPv6 /64.
    static AddressRange ofSubscriber(const Address& address);

    [[nodiscard]] bool contains(const Address& address) const { return address.firstBits(bits) == first; }
    [[nodiscard]] QString toString() const;
};

} // namespace waypost
