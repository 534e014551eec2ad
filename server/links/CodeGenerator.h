#pragma once

#include "server/base/Settings.h"
#include "server/domain/Permutation.h"
#include "server/storage/Database.h"

namespace waypost {

// Proposes codes. Whether one is free is settled in the transaction that stores the link.
class CodeGenerator {
public:
    CodeGenerator() = default;
    virtual ~CodeGenerator() = default;
    Q_DISABLE_COPY_MOVE(CodeGenerator)

    // May wait for the database, so not for use inside a transaction.
    virtual Result<Code> next() = 0;
};

// For a code that turned out to be taken. It needs no database, and grows if that keeps happening.
Code replacementFor(const Code& taken, int attempt);

// Numbers from ranges that the database leases out, through the permutation.
class CounterCodes final : public CodeGenerator {
public:
    static constexpr qint64 rangeSize = 1000;

    CounterCodes(storage::Database& database, const Permutation& permutation, const Clock& clock)
        : m_database(database), m_permutation(permutation), m_clock(clock) {}

    Result<Code> next() override;

private:
    Result<qint64> nextNumber();
    Result<qint64> lease();

    storage::Database& m_database;
    const Permutation& m_permutation;
    const Clock& m_clock;
    std::mutex m_mutex;
    qint64 m_next = 0;
    qint64 m_end = 0;
    std::future<Result<qint64>> m_nextRange;
};

class RandomCodes final : public CodeGenerator {
public:
    Result<Code> next() override;
};

// 41 bits of milliseconds, 8 of node and 14 of sequence, through the permutation.
class SnowflakeCodes final : public CodeGenerator {
public:
    SnowflakeCodes(quint8 node, const Permutation& permutation, const Clock& clock)
        : m_node(node), m_permutation(permutation), m_clock(clock) {}

    Result<Code> next() override;

private:
    quint8 m_node;
    const Permutation& m_permutation;
    const Clock& m_clock;
    std::mutex m_mutex;
    qint64 m_last = 0; // milliseconds and sequence
};

} // namespace waypost
