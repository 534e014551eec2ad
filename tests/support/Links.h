#pragma once

#include "tests/support/Http.h"

#include <QJsonArray>

// What tests of links do besides Api's own calls.
namespace waypost::test {

// Sends the form of a protected link's page. `from` is the visitor's loopback address.
Reply submit(const Api& server, const QByteArray& code, const QByteArray& form = {},
             const Headers& headers = {}, const char* from = "127.0.0.1");

// An admin's import of one batch.
Reply importItems(const Api& server, const QJsonArray& items, bool dryRun = false);

// An item that leads to page(code).
QJsonObject itemFor(const QString& code, QJsonObject options = {});

} // namespace waypost::test
