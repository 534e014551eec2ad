#include "server/domain/Permutation.h"

#include <QtEndian>

#include <sodium.h>

#include <array>

namespace waypost {

// A Feistel network is one to one whatever its round function; SipHash makes it unpredictable.
// Every stored counter relies on this exact mapping, so it must never change.
quint64 Permutation::shuffle(quint64 number, int halfBits) const {
    static_assert(keyBytes == crypto_shorthash_KEYBYTES);
    constexpr quint64 rounds = 10;
    const quint64 mask = (quint64{1} << halfBits) - 1;
    quint64 left = number >> halfBits;
    quint64 right = number & mask;
    for (quint64 round = 0; round < rounds; ++round) {
        std::array<unsigned char, 8> input{};
        std::array<unsigned char, crypto_shorthash_BYTES> hash{};
        qToLittleEndian((static_cast<quint64>(halfBits) << 48) | (round << 32) | right, input.data());
        crypto_shorthash(hash.data(), input.data(), input.size(),
                         reinterpret_cast<const unsigned char*>(m_key.constData()));
        left = std::exchange(right, left ^ (qFromLittleEndian<quint64>(hash.data()) & mask));
    }
    return (left << halfBits) | right;
}

Code Permutation::sevenCharacters(quint64 number) const {
    // 2^42 is a quarter more than 62^7. Shuffling again until the result fits keeps it one to one.
    quint64 shuffled = shuffle(number, 21);
    while (shuffled >= sevenCharacterCodes) shuffled = shuffle(shuffled, 21);
    return toBase62(shuffled, 7);
}

Code Permutation::elevenCharacters(quint64 number) const {
    return toBase62(shuffle(number, 32), 11);
}

Code toBase62(quint64 number, int length) {
    constexpr std::string_view digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    std::string text(length, '0');
    for (int place = length - 1; place >= 0; --place, number /= digits.size())
        text[place] = digits[number % digits.size()];
    return Code::trusted(std::move(text));
}

} // namespace waypost
