#include "server/routes/LinkRoutes.h"

#include "server/base/Bytes.h"
#include "server/base/Secrets.h"

namespace waypost::routes {
namespace {

using Work = ApiRoutes::Work;
using Who = ApiRoutes::Who;
using http::Response;

Result<Code> codeOf(const Call& call) {
    auto code = Code::parse(call.arguments.at(0));
    if (!code) return noSuchLink(call.arguments.at(0));
    return code;
}

Response withVersion(Response response, const api::Link& link) {
    response.addHeader("ETag", '"' + std::to_string(link.version) + '"');
    return response;
}

// The request is hashed as parsed, so a retry may space or order its JSON otherwise.
template <class Body>
Result<std::optional<storage::idempotency::Key>> idempotencyKeyOf(const Call& call, const Body& body) {
    constexpr std::size_t longest = 255;
    const std::string_view key = call.request.header("Idempotency-Key");
    if (key.empty()) return std::nullopt;
    if (key.size() > longest || std::ranges::any_of(key, [](char c) { return c < ' ' || c > '~'; }))
        return Call::badParameter("Idempotency-Key",
                                  QString("at most %1 printable ASCII characters").arg(longest));
    return storage::idempotency::Key{call.caller.id, toBytes(key), digest(api::toJson(body)).toHex()};
}

int statusOfNew(const CreatedLink& created) {
    return created.reused ? 200 : 201;
}

Result<Response> create(LinkCreator& creator, const Call& call) {
    WAYPOST_TRY(const auto request, call.body<api::CreateLink>());
    WAYPOST_TRY(const auto once, idempotencyKeyOf(call, request));
    WAYPOST_TRY(const auto outcomes, creator.create(call.caller, {request}, once));
    call.grant = outcomes.grant;
    WAYPOST_TRY(const CreatedLink created, outcomes.items.front());
    Response response = withVersion(json(created.link, statusOfNew(created)), created.link);
    if (!created.reused)
        response.addHeader("Location", viewOf("urls/" + created.link.shortCode.toUtf8().toPercentEncoding()));
    return response;
}

Result<Response> createMany(LinkCreator& creator, const Call& call) {
    WAYPOST_TRY(const auto batch, call.body<api::Batch>());
    if (batch.items.empty() || batch.items.size() > api::Batch::maxItems)
        return fail(ErrorKind::Invalid, "invalid_field",
                    QString("A batch holds 1 to %1 items, and this one has %2.")
                        .arg(api::Batch::maxItems)
                        .arg(batch.items.size()),
                    "items");
    WAYPOST_TRY(const auto once, idempotencyKeyOf(call, batch));
    std::vector<Result<api::CreateLink>> requests;
    requests.reserve(batch.items.size());
    for (const QJsonValue& item : batch.items)
        requests.push_back(api::decode<api::CreateLink>(item, api::UnknownFields::Refuse));

    WAYPOST_TRY(const auto outcomes, creator.create(call.caller, requests, once));
    call.grant = outcomes.grant;
    const auto isRefused = [&](const auto& item) {
        return !item && item.error().code == call.grant.refusal.code;
    };
    if (std::ranges::all_of(outcomes.items, isRefused)) return fail(call.grant.refusal);

    api::BatchAnswer answer;
    for (const Result<CreatedLink>& outcome : outcomes.items) {
        if (outcome)
            answer.items.push_back({.status = statusOfNew(*outcome), .link = {true, outcome->link}});
        else
            answer.items.push_back({.status = static_cast<int>(outcome.error().kind),
                                    .error = {true, api::Problem::from(outcome.error())}});
    }
    Response response = json(answer);
    if (std::ranges::any_of(outcomes.items, isRefused))
        response.addHeader("Retry-After", std::to_string(call.grant.refusal.retryAfter.count()));
    return response;
}

Result<Response> list(LinkFinder& finder, const Call& call) {
    api::LinkQuery query{.text = call.parameters.value("q"), .cursor = call.parameters.value("cursor")};
    WAYPOST_TRY(query.status, call.choice<LinkStatus>("status"));
    WAYPOST_TRY(query.owner, call.number("owner", 1, std::numeric_limits<int>::max()));
    WAYPOST_TRY(query.limit, call.pageSize());
    return json(finder.list(query));
}

Result<LinkEditor::Target> targetOf(const Call& call) {
    WAYPOST_TRY(const Code code, codeOf(call));
    LinkEditor::Target target{call.caller, code};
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

void addCreateRoutes(ApiRoutes& routes, LinkCreator& creator) {
    routes.add({"POST", "/api/v1/urls", Work::Write, Who::Makers},
               [&creator](const Call& call) { return create(creator, call); });
    routes.add({"POST", "/api/v1/urls/batch", Work::Write, Who::Makers},
               [&creator](const Call& call) { return createMany(creator, call); });
}

void addFindRoutes(ApiRoutes& routes, LinkFinder& finder) {
    routes.add({"GET", "/api/v1/urls", Work::Read, Who::Anyone, {"q", "status", "owner", "limit", "cursor"}},
               [&finder](const Call& call) { return list(finder, call); });
    routes.add({"GET", "/api/v1/urls/{code}", Work::Read, Who::Anyone},
               [&finder](const Call& call) -> Result<Response> {
                   WAYPOST_TRY(const Code code, codeOf(call));
                   WAYPOST_TRY(const api::Link link, finder.show(code));
                   return withVersion(json(link), link);
               });
    routes.add({"GET", "/api/v1/urls/{code}/history", Work::Read, Who::Anyone, {"limit", "cursor"}},
               [&finder](const Call& call) -> Result<Response> {
                   WAYPOST_TRY(const Code code, codeOf(call));
                   WAYPOST_TRY(const int limit, call.pageSize());
                   return json(finder.history(code, limit, call.parameters.value("cursor")));
               });
}

void addEditRoutes(ApiRoutes& routes, LinkEditor& editor) {
    routes.add({"PATCH", "/api/v1/urls/{code}", Work::Write, Who::Makers},
               [&editor](const Call& call) -> Result<Response> {
                   WAYPOST_TRY(const auto target, targetOf(call));
                   WAYPOST_TRY(const auto edit, call.body<api::EditLink>());
                   return answerChange(editor.edit(target, edit));
               });
    routes.add({"DELETE", "/api/v1/urls/{code}", Work::Write, Who::Makers, {"erase"}},
               [&editor](const Call& call) -> Result<Response> {
                   WAYPOST_TRY(const auto target, targetOf(call));
                   WAYPOST_TRY(const bool erase, call.flag("erase"));
                   return answerChange(erase ? editor.erase(target) : editor.revoke(target));
               });
    routes.add({"POST", "/api/v1/urls/{code}/restore", Work::Write, Who::Makers},
               [&editor](const Call& call) -> Result<Response> {
                   WAYPOST_TRY(const auto target, targetOf(call));
                   return answerChange(editor.restore(target));
               });
}

} // namespace waypost::routes
