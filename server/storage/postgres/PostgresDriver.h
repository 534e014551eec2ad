#pragma once

#include "server/storage/Driver.h"

namespace waypost::storage {

// PostgreSQL 14 or later, through libpq, so a URL means what it means to psql.
class PostgresDriver final : public Driver {
public:
    enum class Role : std::uint8_t { Primary, Replica };

    PostgresDriver(const QString& url, Role role);

    [[nodiscard]] QString engine() const override { return "postgresql"; }
    [[nodiscard]] QString name() const override { return m_name.value_or("an invalid URL"); }
    Result<std::unique_ptr<Connection>> connect(Access access) override;

private:
    QByteArray m_url;
    Role m_role;
    std::optional<QString> m_name; // empty if libpq can't read the URL
};

} // namespace waypost::storage
