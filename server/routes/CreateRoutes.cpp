#include "server/base/Bytes.h"
#include "server/base/Secrets.h"
#include "server/routes/LinkRoutes.h"

namespace waypost::routes {
namespace {

using Work = ApiRoutes::Work;
using Who = ApiRoutes::Who;
using http::Response;

bool hasPassword(const QJsonValue& item) {
    return item[QLatin1String("password")].isString();
}

// The items are hashed as parsed, so a retry may space or order its JSON otherwise. A password is left
// out, since this hash is quick enough to guess it from.
Result<std::optional<storage::idempotency::Key>> idempotencyKeyOf(const Call& call,
                                                                  const std::vector<QJsonValue>& items) {
    constexpr std::size_t longest = 255;
    const std::string_view key = call.request.header("Idempotency-Key");
    if (key.empty()) return std::nullopt;
    if (key.size() > longest || std::ranges::any_of(key, [](char c) { return c < ' ' || c > '~'; }))
        return Call::badParameter("Idempotency-Key",
                                  QString("at most %1 printable ASCII characters").arg(longest));
    QJsonArray hashed;
    for (const QJsonValue& item : items) {
        QJsonObject fields = item.toObject();
        if (hasPassword(item)) fields.insert("password", true);
        hashed.append(fields);
    }
    return storage::idempotency::Key{call.caller.id, toBytes(key),
                                     digest(api::serialise({{toText(call.request.path()), hashed}})).toHex()};
}

int statusOfNew(const CreatedLink& created) {
    return created.reused ? 200 : 201;
}

Result<Response> create(LinkCreator& creator, const Call& call) {
    WAYPOST_TRY(const auto request, call.body<api::CreateLink>());
    const bool isKeyed = !call.request.header("Idempotency-Key").empty();
    WAYPOST_TRY(const auto once, idempotencyKeyOf(call, {isKeyed ? api::encode(request) : QJsonValue()}));
    WAYPOST_TRY(const auto outcomes, creator.create(call.caller, {request}, once));
    call.grant = outcomes.grant;
    WAYPOST_TRY(const CreatedLink created, outcomes.items.front());
    const api::Link& link = created.link;
    Response response = withVersion(json(link, statusOfNew(created)), link);
    if (!created.reused)
        response.addHeader("Location",
                           viewOf("urls/" + link.shortCode.toUtf8().toPercentEncoding() +
                                  (link.domain ? "?domain=" + link.domain->toLatin1() : QByteArray())));
    return response;
}

bool wantsLinks(const Call& call) {
    return !call.request.headerList("Prefer").contains("return=minimal");
}

Result<Response> createMany(LinkCreator& creator, const Call& call, const api::Batch& batch) {
    if (batch.dryRun)
        return fail(ErrorKind::Invalid, "invalid_field", "Only an import has a dry run.", "dry_run");
    WAYPOST_TRY(const auto once, idempotencyKeyOf(call, batch.items));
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

    const bool withLinks = wantsLinks(call);
    api::BatchAnswer answer;
    for (const Result<CreatedLink>& outcome : outcomes.items)
        answer.items.push_back(outcome ? api::BatchOutcome{statusOfNew(*outcome), {withLinks, outcome->link}}
                                       : api::BatchOutcome::refused(outcome.error()));
    Response response = json(answer);
    if (std::ranges::any_of(outcomes.items, isRefused))
        response.addHeader("Retry-After", std::to_string(call.grant.refusal.retryAfter.count()));
    return response;
}

Result<Response> importMany(const LinkImporter& importer, const Call& call, const api::Batch& batch) {
    if (call.caller.role != Role::Admin)
        return fail(ErrorKind::Forbidden, "role_forbids", "Only an admin can import links.", "import");
    WAYPOST_TRY(const auto outcomes, importer.import(call.caller, batch.items, batch.dryRun));
    const bool withLinks = wantsLinks(call) && !batch.dryRun;
    const Time now = importer.clock.now();
    api::BatchAnswer answer;
    answer.items.reserve(outcomes.size());
    for (const auto& outcome : outcomes) {
        api::BatchOutcome& item =
            answer.items.emplace_back(outcome ? api::BatchOutcome{outcome->isNew ? 201 : 200}
                                              : api::BatchOutcome::refused(outcome.error()));
        if (outcome && withLinks)
            item.link = {true, api::Link::from(outcome->link, importer.site.baseUrl(), now)};
    }
    return json(answer);
}

} // namespace

void addCreateRoutes(ApiRoutes& routes, LinkCreator& creator, const LinkImporter& importer) {
    routes.add({"POST", "/api/v1/urls", Work::Write, Who::Makers},
               [&creator](const Call& call) { return create(creator, call); });
    routes.add(
        {"POST", "/api/v1/urls/batch", Work::Write, Who::Makers},
        [&creator, &importer](const Call& call) -> Result<Response> {
            WAYPOST_TRY(const auto batch, call.body<api::Batch>());
            WAYPOST_CHECK(checkBatchSize(batch.items.size(), "items"));
            if (std::cmp_greater(std::ranges::count_if(batch.items, hasPassword), api::Batch::maxPasswords))
                return fail(
                    ErrorKind::Invalid, "invalid_field",
                    QString("At most %1 items of a batch may have a password.").arg(api::Batch::maxPasswords),
                    "items");
            return batch.isImport ? importMany(importer, call, batch) : createMany(creator, call, batch);
        });
}

} // namespace waypost::routes
