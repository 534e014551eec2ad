#pragma once

#include <QByteArrayList>
#include <QCryptographicHash>

#include <vector>

namespace waypost::redis {

// Lua, which Redis runs atomically.
struct Script {
    QByteArray source;
    QByteArray sha = QCryptographicHash::hash(source, QCryptographicHash::Sha1).toHex();
};

struct Command {
    QByteArrayList words; // for a script: the number of keys, the keys, and the arguments
    const Script* script = nullptr;
};

struct Reply {
    enum class Type : std::uint8_t { Nil, Integer, Text, List, Error };

    Type type = Type::Nil;
    qint64 integer = 0;
    QByteArray text;
    std::vector<Reply> items;
};

} // namespace waypost::redis
