#pragma once

#include <QStringList>

namespace waypost::test {

// Every route in the server's own table, as "GET /api/v1/urls/{code}", sorted.
QStringList servedRoutes();

} // namespace waypost::test
