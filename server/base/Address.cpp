#include "server/base/Address.h"

#include <arpa/inet.h>

#include <algorithm>
#include <cstring>

namespace waypost {
namespace {

constexpr int v4Offset = 12;
constexpr int v4PrefixBits = 8 * v4Offset;
constexpr Address v4Zero{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff}};

} // namespace

Address Address::of(const sockaddr_storage& peer) {
    Address address = v4Zero;
    if (peer.ss_family == AF_INET6)
        std::memcpy(address.bytes.data(), &reinterpret_cast<const sockaddr_in6&>(peer).sin6_addr, 16);
    else
        std::memcpy(&address.bytes[v4Offset], &reinterpret_cast<const sockaddr_in&>(peer).sin_addr, 4);
    return address;
}

std::optional<Address> Address::parse(std::string_view text) {
    const std::string terminated(text);
    Address address = v4Zero;
    if (inet_pton(AF_INET, terminated.c_str(), &address.bytes[v4Offset]) == 1 ||
        inet_pton(AF_INET6, terminated.c_str(), address.bytes.data()) == 1)
        return address;
    return std::nullopt;
}

bool Address::isV4() const {
    return firstBits(v4PrefixBits) == v4Zero;
}

Address Address::firstBits(int count) const {
    Address masked = *this;
    for (quint8& byte : masked.bytes) {
        byte &= 0xff00 >> std::clamp(count, 0, 8);
        count -= 8;
    }
    return masked;
}

Result<AddressRange> AddressRange::parse(const QString& text) {
    const QString start = text.section(u'/', 0, 0).trimmed();
    const auto address = Address::parse(start.toStdString());
    bool isNumber = true;
    const int unwritten = start.contains(u':') ? 0 : v4PrefixBits;
    const int bits = text.contains(u'/') ? unwritten + text.section(u'/', 1).toUShort(&isNumber) : 128;
    if (!address || !isNumber || bits > 128)
        return fail(ErrorKind::Invalid, "invalid_address",
                    u'"' + text.left(60) +
                        "\" is not an address or a range, like 203.0.113.9 or 10.0.0.0/8.");
    return AddressRange{address->firstBits(bits), bits};
}

AddressRange AddressRange::ofSubscriber(const Address& address) {
    const int bits = address.isV4() ? 128 : 64;
    return {address.firstBits(bits), bits};
}

QString AddressRange::toString() const {
    const bool isV4 = first.isV4();
    std::array<char, INET6_ADDRSTRLEN> text{};
    inet_ntop(isV4 ? AF_INET : AF_INET6, &first.bytes[isV4 ? v4Offset : 0], text.data(), text.size());
    return QString::fromLatin1(text.data()) +
           (bits == 128 ? QString() : u'/' + QString::number(bits - (isV4 ? v4PrefixBits : 0)));
}

} // namespace waypost
