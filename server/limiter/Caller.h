#pragma once

#include "server/base/Address.h"

#include <vector>

namespace waypost {

// Whoever a limit applies to.
struct Caller {
    QString key;
    std::optional<Address> address;

    static Caller ofAccount(qint64 id) { return {"account:" + QString::number(id)}; }
    static Caller ofAddress(const Address& address) {
        return {AddressRange::ofSubscriber(address).toString(), address};
    }

    // An address, as it tries the password of one link.
    static Caller atLink(const Address& address, const std::string& link) {
        return {ofAddress(address).key + " /" + QString::fromStdString(link), address};
    }

    // What an operator typed, as "account:ID" or a range. One address stands for its subscriber.
    static Result<QString> parseKey(const QString& text);
};

// The first address, from the right, that is not a trusted proxy's. Anyone can write the rest.
Address clientAddress(const Address& peer, const QByteArray& forwardedFor,
                      const std::vector<AddressRange>& trusted);

} // namespace waypost
