#include "server/limiter/Caller.h"

#include "server/base/Bytes.h"

namespace waypost {
namespace {

// Some proxies add a port: "203.0.113.9:4711", "[2001:db8::1]:4711".
std::optional<Address> parseHop(QByteArray hop) {
    hop = hop.trimmed();
    if (hop.startsWith('['))
        hop = hop.mid(1, hop.indexOf(']') - 1);
    else if (hop.count(':') == 1)
        hop.truncate(hop.indexOf(':'));
    return Address::parse(viewOf(hop));
}

} // namespace

Result<QString> Caller::parseKey(const QString& text) {
    const QString key = text.trimmed().section(" /", 0, 0);
    if (const qint64 id = key.section(u':', 1).toLongLong(); key.startsWith("account:") && id > 0)
        return ofAccount(id).key;
    const auto range = AddressRange::parse(key);
    if (!range)
        return fail(ErrorKind::Invalid, "invalid_caller",
                    u'"' + key.left(60) + "\" is not a caller, like account:1, 203.0.113.9 or 10.0.0.0/8.",
                    "key");
    return (key.contains(u'/') ? *range : AddressRange::ofSubscriber(range->first)).toString();
}

Address clientAddress(const Address& peer, const QByteArray& forwardedFor,
                      const std::vector<AddressRange>& trusted) {
    const auto isTrusted = [&](const Address& address) {
        return std::ranges::any_of(trusted,
                                   [&](const AddressRange& range) { return range.contains(address); });
    };
    Address client = peer;
    for (qsizetype end = forwardedFor.size(); end > 0 && isTrusted(client);) {
        const qsizetype comma = forwardedFor.lastIndexOf(',', end - 1);
        const auto hop = parseHop(forwardedFor.mid(comma + 1, end - comma - 1));
        if (!hop) break;
        client = *hop;
        end = comma;
    }
    return client;
}

} // namespace waypost
