#include "server/transfer/ImportJob.h"

#include "server/transfer/Accounts.h"
#include "server/transfer/BatchReader.h"

#include <QThreadPool>
#include <QTimer>

#include <boost/unordered/unordered_flat_map.hpp>

#include <list>

namespace waypost::transfer {

// A few batches are under way at once, so that the server parses one while it writes another. It may take
// them in any order, so a batch waits for each earlier one that has one of its codes. Answers are counted
// in the file's order. Only these few batches are in memory.
class ImportJob::Run {
public:
    Run(ImportJob& job, Client& client, ImportOptions options)
        : m_job(job), m_client(client), m_options(std::move(options)) {
        m_thread.setMaxThreadCount(1);
        askForAccounts();
    }

    ~Run() {
        m_stop.request_stop();
        m_thread.waitForDone();
    }
    Q_DISABLE_COPY_MOVE(Run)

    ImportReport report;

    void stop(const Error& cause) {
        if (!m_failure) m_failure = cause;
        m_stop.request_stop();
        QTimer::singleShot(0, &m_job, [this] { advance(); });
    }

private:
    static constexpr int mostUnderWay = 3;
    static constexpr std::size_t mostHeld = mostUnderWay + 2;
    static constexpr int mostAttempts = 4;

    enum class Stage : std::uint8_t { Waiting, UnderWay, Answered };

    struct Parcel {
        Batch batch;
        Stage stage = Stage::Waiting;
        int attempts = 0;
        std::vector<api::BatchOutcome> outcomes;
    };

    // Runs `work` on the reading thread, and then `done` on the job's.
    template <class Work, class Done> void inBackground(Work work, Done done) {
        m_thread.start([this, work, done] {
            QMetaObject::invokeMethod(&m_job, [done, result = work()]() mutable { done(std::move(result)); });
        });
    }

    void askForAccounts() {
        fetchAccounts(m_client, &m_job, [this](Result<std::vector<api::Account>> accounts) {
            if (accounts) {
                m_directory.accounts = *std::move(accounts);
                askForDomains();
                return;
            }
            if (accounts.error().code == "role_forbids")
                accounts.error().detail = "Only an admin can import links.";
            stop(accounts.error());
        });
    }

    void askForDomains() {
        m_client.listDomains(&m_job, [this](Result<api::Page<api::Domain>> domains) {
            if (!domains) stop(domains.error());
            if (m_failure) return;
            m_directory.domains = std::move(domains->items);
            inBackground([this] { return Survey::of(m_options, m_stop.get_token()); },
                         [this](const Survey& survey) { begin(survey); });
        });
    }

    void begin(const Survey& survey) {
        if (m_failure) return;
        report = {
            .format = survey.format, .columns = survey.columns, .rows = survey.rows, .notes = survey.notes};
        auto reader = BatchReader::open(m_options, survey, m_directory);
        if (!reader) {
            stop(reader.error());
            return;
        }
        m_reader = *std::move(reader);
        emit m_job.progressed();
        advance();
    }

    void advance() {
        if (m_hasFinished) return;
        while (!m_parcels.empty() && m_parcels.front().stage == Stage::Answered) {
            count(m_parcels.front());
            m_parcels.pop_front();
        }
        if (m_failure) {
            if (underWay() == 0) finish(fail(*m_failure));
        } else if (m_hasReadAll && m_parcels.empty()) {
            finish({});
        } else {
            sendWhatMayGo();
            if (!m_isReading && !m_hasReadAll && m_parcels.size() < mostHeld) readOn();
        }
    }

    void finish(const Result<void>& outcome) {
        m_hasFinished = true;
        for (const Parcel& parcel : m_parcels)
            if (parcel.stage == Stage::Answered) count(parcel);
        emit m_job.finished(outcome);
    }

    void readOn() {
        m_isReading = true;
        inBackground([this] { return m_reader->next(); },
                     [this](Result<Batch> batch) {
                         m_isReading = false;
                         if (!batch) stop(batch.error());
                         if (m_failure) return;
                         m_hasReadAll = batch->isLast;
                         const Stage stage = batch->links.empty() ? Stage::Answered : Stage::Waiting;
                         m_parcels.push_back({*std::move(batch), stage});
                         advance();
                     });
    }

    [[nodiscard]] qsizetype underWay() const {
        return std::ranges::count(m_parcels, Stage::UnderWay, &Parcel::stage);
    }

    void sendWhatMayGo() {
        for (auto next = m_parcels.begin(); next != m_parcels.end() && underWay() < mostUnderWay; ++next) {
            if (next->stage != Stage::Waiting) continue;
            const auto holdsItUp = [&](const Parcel& earlier) {
                return earlier.stage != Stage::Answered && earlier.batch.competesWith(next->batch);
            };
            if (std::any_of(m_parcels.begin(), next, holdsItUp)) return;
            send(*next);
        }
    }

    void send(Parcel& parcel) {
        parcel.stage = Stage::UnderWay;
        ++parcel.attempts;
        m_client.importLinks(
            parcel.batch.links, m_options.dryRun, &m_job,
            [this, &parcel](Result<api::BatchAnswer> answer) { receive(parcel, std::move(answer)); });
    }

    void receive(Parcel& parcel, Result<api::BatchAnswer> answer) {
        if (answer && answer->items.size() != parcel.batch.links.size())
            answer = fail(ErrorKind::Unreachable, "unexpected_answer",
                          "The server did not answer for every link.");
        if (answer) {
            parcel.outcomes = std::move(answer->items);
            parcel.stage = Stage::Answered;
            advance();
        } else if (answer.error().kind == ErrorKind::Unavailable && parcel.attempts < mostAttempts &&
                   !m_failure) {
            QTimer::singleShot(answer.error().retryAfter, &m_job, [this, &parcel] { send(parcel); });
        } else {
            parcel.stage = Stage::Waiting;
            stop(answer.error());
        }
    }

    void count(const Parcel& parcel) {
        auto outcome = parcel.outcomes.begin();
        for (const Batch::Entry& entry : parcel.batch.entries) {
            Refusal refusal = entry.refusal;
            if (refusal.cause.isEmpty()) refusal.cause = countLink(entry, *outcome++);
            if (refusal.cause.isEmpty()) continue;
            ++report.refused;
            emit m_job.refused(refusal);
        }
        report.rowsDone += parcel.batch.rows;
        report.notes = parcel.batch.notes;
        emit m_job.progressed();
    }

    // Returns the cause, if the link was refused.
    QString countLink(const Batch::Entry& entry, const api::BatchOutcome& outcome) {
        if (outcome.status / 100 != 2)
            return outcome.error.value ? outcome.error.value->detail : QString("The server refused it.");
        bool isNew = outcome.status == 201;
        if (isNew && m_options.dryRun) {
            const auto [earlier, isFirst] = m_rehearsed.emplace(entry.identity, entry.destination);
            if (earlier->second != entry.destination)
                return "An earlier row has this code, and leads elsewhere.";
            isNew = isFirst;
        }
        ++(isNew ? report.created : report.existing);
        return {};
    }

    ImportJob& m_job;
    Client& m_client;
    ImportOptions m_options;
    Directory m_directory;
    std::unique_ptr<BatchReader> m_reader;
    std::list<Parcel> m_parcels;
    // In a dry run the server forgets each batch, so this remembers the links that it would have made.
    boost::unordered_flat_map<std::size_t, std::size_t> m_rehearsed;
    std::optional<Error> m_failure;
    bool m_isReading = false;
    bool m_hasReadAll = false;
    bool m_hasFinished = false;
    std::stop_source m_stop;
    QThreadPool m_thread;
};

ImportJob::ImportJob(Client& client, ImportOptions options, QObject* parent)
    : QObject(parent), m_run(std::make_unique<Run>(*this, client, std::move(options))) {}

ImportJob::~ImportJob() = default;

const ImportReport& ImportJob::report() const {
    return m_run->report;
}

void ImportJob::cancel() {
    m_run->stop({ErrorKind::Invalid, "cancelled", "The import was stopped. Run it again to finish it."});
}

} // namespace waypost::transfer
