#include "server/outbox/Reach.h"

#include <QStringList>

#include <algorithm>

namespace waypost {
namespace {

std::vector<AddressRange> rangesOf(const QStringList& texts) {
    std::vector<AddressRange> ranges;
    for (const QString& text : texts) ranges.push_back(AddressRange::parse(text).value());
    return ranges;
}

bool isIn(const std::vector<AddressRange>& ranges, const Address& address) {
    return std::ranges::any_of(ranges, [&](const AddressRange& range) { return range.contains(address); });
}

} // namespace

bool isPublic(const Address& address) {
    static const auto inUse = rangesOf({"0.0.0.0/0", "2000::/3"});
    static const auto special =
        rangesOf({"0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16",
                  "172.16.0.0/12", "192.0.0.0/24", "192.0.2.0/24", "192.88.99.0/24", "192.168.0.0/16",
                  "198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24", "224.0.0.0/3", "2001::/23",
                  "2001:db8::/32", "2002::/16", "3fff::/20"});
    static const auto translated = rangesOf({"64:ff9b::/96"});
    if (!isIn(translated, address)) return isIn(inUse, address) && !isIn(special, address);

    // NAT64 carries it to the IPv4 address in its last four bytes.
    Address behind = inUse.front().first;
    std::copy(address.bytes.end() - 4, address.bytes.end(), behind.bytes.end() - 4);
    return isPublic(behind);
}

bool mayReach(const Address& address, const std::vector<AddressRange>& allowed) {
    return isPublic(address) || isIn(allowed, address);
}

QString whyUnreachable(const Address& address) {
    return AddressRange{address}.toString() +
           " is not a public address. To let webhooks reach it, add it to outbound.allow.";
}

} // namespace waypost
