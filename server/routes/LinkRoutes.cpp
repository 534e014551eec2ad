#include "server/routes/LinkRoutes.h"

namespace waypost::routes {

Result<LinkName> linkNameOf(const Call& call, const Site& site) {
    return parseLinkName(call.arguments.at(0), call.parameters.value("domain"), site);
}

http::Response withVersion(http::Response response, const api::Link& link) {
    response.addHeader("ETag", '"' + std::to_string(link.version) + '"');
    return response;
}

Result<void> checkBatchSize(std::size_t size, const QString& field) {
    if (size > 0 && size <= api::Batch::maxItems) return {};
    return fail(
        ErrorKind::Invalid, "invalid_field",
        QString("A batch holds 1 to %1 items, and this one has %2.").arg(api::Batch::maxItems).arg(size),
        field);
}

} // namespace waypost::routes
