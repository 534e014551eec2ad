#include "server/routes/LinkRoutes.h"

namespace waypost::routes {
namespace {

using Work = ApiRoutes::Work;
using Who = ApiRoutes::Who;
using http::Response;

Result<LinkEditor::Target> targetOf(const Call& call, const Site& site) {
    WAYPOST_TRY(const LinkName name, linkNameOf(call, site));
    LinkEditor::Target target{name};
    // Proxies that compress turn an ETag into a weak one, so both forms are taken.
    const QByteArray tags = call.request.headerList("If-Match").replace("W/", "").replace('"', "");
    if (tags.isEmpty() || tags == "*") return target;
    std::vector<qint64>& versions = target.ifVersion.emplace();
    for (const QByteArray& tag : tags.split(',')) versions.push_back(tag.trimmed().toLongLong());
    return target;
}

Result<Response> answerChange(const Result<api::ChangedLink>& changed) {
    WAYPOST_CHECK(changed);
    return withVersion(json(*changed, statusOf(*changed)), changed->link);
}

} // namespace

void addEditRoutes(ApiRoutes& routes, LinkEditor& editor, const Site& site) {
    routes.add({"PATCH", "/api/v1/urls/{code}", Work::Write, Who::Makers, {"domain"}},
               [&editor, &site](const Call& call) -> Result<Response> {
                   WAYPOST_TRY(const auto target, targetOf(call, site));
                   WAYPOST_TRY(const auto edit, call.body<api::EditLink>());
                   return answerChange(editor.edit(call.caller, target, edit));
               });
    routes.add({"DELETE", "/api/v1/urls/{code}", Work::Write, Who::Makers, {"erase", "domain"}},
               [&editor, &site](const Call& call) -> Result<Response> {
                   WAYPOST_TRY(const auto target, targetOf(call, site));
                   WAYPOST_TRY(const bool erase, call.flag("erase"));
                   return answerChange(erase ? editor.erase(call.caller, target)
                                             : editor.revoke(call.caller, target));
               });
    routes.add({"POST", "/api/v1/urls/{code}/restore", Work::Write, Who::Makers, {"domain"}},
               [&editor, &site](const Call& call) -> Result<Response> {
                   WAYPOST_TRY(const auto target, targetOf(call, site));
                   return answerChange(editor.restore(call.caller, target));
               });
    routes.add({"POST", "/api/v1/urls/bulk", Work::Write, Who::Makers},
               [&editor](const Call& call) -> Result<Response> {
                   WAYPOST_TRY(const auto request, call.body<api::BulkChange>());
                   WAYPOST_CHECK(checkBatchSize(request.links.size(), "links"));
                   WAYPOST_TRY(const api::BulkAnswer answer, editor.changeMany(call.caller, request));
                   return json(answer, statusOf(answer));
               });
}

} // namespace waypost::routes
