#include "app/ctl/BatchCreate.h"

#include "app/ctl/Table.h"

#include <span>
#include <thread>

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

// Prints links as they are made, or with --json keeps them for one answer, in the order of the lines.
class Progress {
public:
    explicit Progress(Output& output) : m_output(output) {}

    void add(const LineOutcome& item) {
        m_hasBegun = true;
        const auto& link = item.outcome.link.value;
        if (!link)
            m_output.complain(QString("line %1: ").arg(item.line) +
                              item.outcome.error.value.value_or(api::Problem()).detail);
        if (m_output.wantsJson())
            m_jsonItems[item.line] = api::toJson(item);
        else if (link)
            m_table.add({link->shortUrl, link->longUrl.value_or(QString())});
    }

    void show() {
        m_table.print(m_output);
        m_output.flush(); // whoever interrupts a long wait must have the links that were made
    }

    void finish() {
        if (m_output.wantsJson()) m_output.write(R"({"items":[)" + m_jsonItems.values().join(',') + "]}\n");
    }

    void waitOut(const Error& limit, std::size_t urlsLeft) {
        if (!std::exchange(m_hasWaited, true))
            m_output.note(
                QString("Waiting for the rate limit, with %1 to go. The server says: ").arg(urlsLeft) +
                limit.detail);
        std::this_thread::sleep_for(std::max(limit.retryAfter, std::chrono::seconds(1)));
    }

    [[nodiscard]] bool hasBegun() const { return m_hasBegun; }

private:
    Output& m_output;
    Table m_table;
    QMap<qint64, QByteArray> m_jsonItems;
    bool m_hasBegun = false;
    bool m_hasWaited = false;
};

// Not an operator's block, which is a 429 too but may never end.
bool passesWithTime(const Error& error) {
    return error.code == "rate_limited";
}

// Reports the lines that are settled, and leaves the others at the front of `rest`. Gives the limit that
// they met, if any did.
std::optional<Error> settle(const std::vector<LineOutcome>& outcomes, std::span<ListedUrl>& rest,
                            Progress& progress) {
    std::optional<Error> limit;
    std::vector<ListedUrl> refused;
    for (std::size_t item = 0; item < outcomes.size(); ++item) {
        const auto& problem = outcomes[item].outcome.error.value;
        if (problem && passesWithTime(problem->toError())) {
            limit = problem->toError();
            refused.push_back(std::move(rest[item]));
        } else {
            progress.add(outcomes[item]);
        }
    }
    rest = rest.subspan(outcomes.size() - refused.size());
    std::ranges::move(refused, rest.begin());
    progress.show();
    return limit;
}

} // namespace

Result<void> createEach(Session& session, std::vector<ListedUrl> urls, const api::CreateLink& model) {
    constexpr std::size_t smallestBatch = 10;
    Progress progress(session.output());
    const std::size_t largestBatch = model.password ? api::Batch::maxPasswords : api::Batch::maxItems;
    std::size_t batchSize = largestBatch;
    for (std::span rest(urls); !rest.empty();) {
        const std::size_t before = rest.size();
        const auto outcomes = createBatch(session, rest.first(std::min(before, batchSize)), model);
        if (!outcomes && !passesWithTime(outcomes.error())) {
            if (!progress.hasBegun()) return fail(outcomes.error());
            session.output().complain(QString("Stopped at line %1. ").arg(rest.front().line) +
                                      outcomes.error().detail);
            break;
        }
        const auto limit = outcomes ? settle(*outcomes, rest, progress) : outcomes.error();
        // Under a limit, little more is sent than has been getting through.
        batchSize = std::clamp(2 * (before - rest.size()), smallestBatch, largestBatch);
        if (limit) progress.waitOut(*limit, rest.size());
    }
    progress.finish();
    return {};
}

} // namespace waypost::ctl
