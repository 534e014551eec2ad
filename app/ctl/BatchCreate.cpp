#include "app/ctl/BatchCreate.h"

#include "app/ctl/Table.h"

#include <span>

namespace waypost::ctl {
namespace {

struct LineOutcome {
    qint64 line = 0;
    api::BatchOutcome outcome;

    static void fields(auto& self, auto&& field) {
        field("line", self.line);
        api::BatchOutcome::fields(self.outcome, field);
    }
};

api::BatchOutcome refusal(const Error& error) {
    const auto problem = api::Problem::from(error);
    return {.status = problem.status, .error = api::Change<api::Problem>::to(problem)};
}

Result<std::vector<LineOutcome>> createBatch(Session& session, std::span<const ListedUrl> urls,
                                             const api::CreateLink& model) {
    std::vector<api::CreateLink> links;
    for (const ListedUrl& listed : urls)
        if (listed.url) links.emplace_back(model).longUrl = *listed.url;

    api::BatchAnswer answer;
    if (!links.empty()) {
        WAYPOST_TRY(answer, session.call<api::BatchAnswer>(&Client::createLinks, links));
    }
    if (answer.items.size() != links.size())
        return fail(ErrorKind::Unreachable, "unexpected_answer", "The server did not answer for every URL.");

    std::vector<LineOutcome> outcomes;
    auto answered = answer.items.begin();
    for (const ListedUrl& listed : urls)
        outcomes.push_back({listed.line, listed.url ? std::move(*answered++) : refusal(listed.url.error())});
    return outcomes;
}

} // namespace

Result<void> createEach(Session& session, const std::vector<ListedUrl>& urls, const api::CreateLink& model) {
    Output& output = session.output();
    Table table;
    QByteArrayList jsonItems;
    for (std::span rest(urls); !rest.empty();) {
        const auto batch = rest.first(std::min(rest.size(), api::Batch::maxItems));
        const auto outcomes = createBatch(session, batch, model);
        if (!outcomes && rest.size() == urls.size()) return fail(outcomes.error());
        if (!outcomes) {
            output.complain(QString("Stopped at line %1. ").arg(batch.front().line) +
                            outcomes.error().detail);
            break;
        }
        rest = rest.subspan(batch.size());

        for (const LineOutcome& item : *outcomes) {
            const auto& link = item.outcome.link.value;
            if (!link)
                output.complain(QString("line %1: ").arg(item.line) +
                                item.outcome.error.value.value_or(api::Problem()).detail);
            if (output.wantsJson())
                jsonItems << api::toJson(item);
            else if (link)
                table.add({link->shortUrl, link->longUrl.value_or(QString())});
        }
        table.print(output);
    }
    if (output.wantsJson()) output.write(R"({"items":[)" + jsonItems.join(',') + "]}\n");
    return {};
}

} // namespace waypost::ctl
