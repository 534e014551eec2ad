#pragma once

#include "server/domain/Code.h"

namespace waypost {

// Turns distinct numbers into distinct codes that can't be guessed from one another without the key.
class Permutation {
public:
    static constexpr qsizetype keyBytes = 16;
    static constexpr quint64 sevenCharacterCodes = 3'521'614'606'208; // 62^7

    explicit Permutation(QByteArray key) : m_key(std::move(key)) {}

    // For a number below sevenCharacterCodes.
    [[nodiscard]] Code sevenCharacters(quint64 number) const;
    [[nodiscard]] Code elevenCharacters(quint64 number) const;

private:
    [[nodiscard]] quint64 shuffle(quint64 number, int halfBits) const;

    QByteArray m_key;
};

// The last `length` base-62 digits of `number`.
Code toBase62(quint64 number, int length);

} // namespace waypost
