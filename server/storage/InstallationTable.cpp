#include "server/storage/InstallationTable.h"

#include "server/base/Secrets.h"
#include "server/domain/Permutation.h"

namespace waypost::storage::installation {

Result<std::optional<Identity>> read(Sql& sql) {
    WAYPOST_TRY(const auto row,
                sql.queryOne("SELECT id, permutation_key, installed_at FROM installation", {}));
    if (!row) return std::nullopt;
    return Identity{row->at(0).bytes(), QByteArray::fromHex(row->at(1).bytes()), row->at(2).time()};
}

Result<Identity> create(Sql& sql, Time now) {
    Identity identity{randomBytes(8).toHex(), randomBytes(Permutation::keyBytes), now};
    WAYPOST_CHECK(sql.execute("INSERT INTO installation (id, installed_at, permutation_key, "
                              "next_code_number) VALUES (?1, ?2, ?3, 0)",
                              {identity.id, now, identity.permutationKey.toHex()}));
    return identity;
}

Result<qint64> leaseCodeNumbers(Sql& sql, qint64 count, Time now) {
    WAYPOST_TRY(const Rows rows, sql.query("SELECT next_code_number, installed_at FROM installation", {}));
    const qint64 first =
        std::max<qint64>(rows.at(0).at(0).integer(), (now - rows.at(0).at(1).time()).count());
    if (std::cmp_greater(first + count, Permutation::sevenCharacterCodes))
        return fail(ErrorKind::Internal, "codes_exhausted",
                    "The counter of codes has run out. Check the clock, or set codes.strategy to random.");
    WAYPOST_CHECK(sql.execute("UPDATE installation SET next_code_number = ?1", {first + count}));
    return first;
}

} // namespace waypost::storage::installation
