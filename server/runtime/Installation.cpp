#include "server/runtime/Installation.h"

#include "server/accounts/Authenticator.h"
#include "server/storage/AccountTable.h"

namespace waypost {

using namespace storage;

constexpr qsizetype shortestSafeKey = 16;

Result<installation::Identity> install(Database& database, const QByteArray& adminKey, const Clock& clock,
                                       Logger& log) {
    // A read first, so that an installed server starts, and redirects, on a full disk.
    WAYPOST_TRY(const auto known, database.lookUp(installation::read));
    if (known) {
        if (!adminKey.isEmpty() && !database.lookUp(accounts::workingKeys)
                                        .value_or(accounts::KeyHolders())
                                        .contains(hashOfKey(adminKey)))
            log.warning("admin_key.ignored", {{"detail", "WAYPOST_ADMIN_KEY counts only on the first start. "
                                                         "\"waypostctl key create\" makes a key."}});
        return *known;
    }
    if (!adminKey.isEmpty() && adminKey.size() < shortestSafeKey)
        log.warning("admin_key.short",
                    {{"detail", "WAYPOST_ADMIN_KEY is short enough to be guessed. Make a key "
                                "with \"waypostctl key create\", and revoke this one."}});
    return database.write([&](Sql& sql) -> Result<installation::Identity> {
        WAYPOST_TRY(const auto madeMeanwhile, installation::read(sql));
        if (madeMeanwhile) return *madeMeanwhile;
        const Time now = clock.now();
        Account admin = firstAdmin();
        admin.createdAt = now;
        WAYPOST_TRY(const qint64 adminId, accounts::insert(sql, admin));
        if (!adminKey.isEmpty())
            WAYPOST_CHECK(accounts::insertKey(sql, adminId, hashOfKey(adminKey),
                                              {.name = "WAYPOST_ADMIN_KEY", .createdAt = now}));
        return installation::create(sql, now);
    });
}

} // namespace waypost
