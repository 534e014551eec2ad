#include "tests/support/Links.h"

#include "tests/support/Fleet.h"

namespace waypost::test {

Reply submit(const Api& server, const QByteArray& code, const QByteArray& form, const Headers& headers,
             const char* from) {
    return HttpConnection(server.port(), from).request("POST", '/' + code, headers, form);
}

Reply importItems(const Api& server, const QJsonArray& items, bool dryRun) {
    return server.call("POST", "/urls/batch", {{"items", items}, {"import", true}, {"dry_run", dryRun}});
}

QJsonObject itemFor(const QString& code, QJsonObject options) {
    options.insert("custom_alias", code);
    options.insert("long_url", page(code));
    return options;
}

} // namespace waypost::test
