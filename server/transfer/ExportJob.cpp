#include "server/transfer/ExportJob.h"

#include "server/base/Bytes.h"
#include "server/transfer/Accounts.h"
#include "server/transfer/ExportedLink.h"

#include <QFileInfo>
#include <QSaveFile>
#include <QTimer>

namespace waypost::transfer {

ExportFormat formatOfPath(const QString& path) {
    const QString suffix = QFileInfo(path).suffix().toLower();
    return suffix == "jsonl" || suffix == "ndjson" || suffix == "json" ? ExportFormat::JsonLines
                                                                       : ExportFormat::Csv;
}

class ExportJob::Run {
public:
    Run(ExportJob& job, Client& client, ExportOptions options)
        : m_job(job), m_client(client), m_options(std::move(options)) {
        // In the order of clicks, a link that gets one meanwhile would be missed or written twice.
        m_options.query.order = api::LinkOrder::Newest;
        m_options.query.limit = api::Page<api::Link>::maxSize;
        fetchAccounts(client, &job, [this](const auto& accounts) { step([&] { return begin(accounts); }); });
    }

    ExportReport report;

    void finish(const Result<void>& outcome) {
        if (std::exchange(m_hasFinished, true)) return;
        m_file = nullptr; // discards one that is not whole
        emit m_job.finished(outcome);
    }

private:
    void step(const std::function<Result<void>()>& work) {
        if (m_hasFinished) return;
        if (const auto outcome = work(); !outcome) finish(outcome);
    }

    Result<void> begin(const Result<std::vector<api::Account>>& accounts) {
        // Only an admin may list them, as only an admin gets the hashes.
        if (!accounts && accounts.error().code != "role_forbids") return fail(accounts.error());
        m_options.query.withPasswordHashes = accounts.has_value();
        for (const api::Account& account : accounts.value_or(std::vector<api::Account>()))
            m_owners.insert(account.id, account.name);
        if (!openFile()) return unwritable(m_file->errorString());
        m_text = viewOf(exportHeader(m_options.format));
        askFor({});
        return {};
    }

    bool openFile() {
        const QFileInfo target(m_options.path);
        if (m_options.path.isEmpty()) {
            auto output = std::make_unique<QFile>();
            const bool isOpen = output->open(stdout, QIODevice::WriteOnly);
            m_file = std::move(output);
            return isOpen;
        }
        // A pipe or a device must be written to, not replaced.
        if (target.exists() && !target.isFile()) {
            m_file = std::make_unique<QFile>(m_options.path);
            return m_file->open(QIODevice::WriteOnly);
        }
        m_file = std::make_unique<QSaveFile>(m_options.path);
        if (!m_file->open(QIODevice::WriteOnly)) return false;
        // Some file systems have no permissions, which is no reason to fail.
        if (!m_file->setPermissions(QFile::ReadOwner | QFile::WriteOwner)) m_file->unsetError();
        return true;
    }

    void askFor(const QString& cursor) {
        m_options.query.cursor = cursor;
        m_client.findLinks(m_options.query, &m_job, [this](Result<api::Page<api::Link>> page) {
            if (page && page->nextCursor && !m_hasFinished) askFor(*page->nextCursor);
            // That request leaves only from the event loop, and the server should work while we write.
            auto writeIt = [this, page = std::move(page)] {
                step([&] { return page ? write(*page) : fail(page.error()); });
            };
            QMetaObject::invokeMethod(&m_job, std::move(writeIt), Qt::QueuedConnection);
        });
    }

    Result<void> write(const api::Page<api::Link>& page) {
        for (const api::Link& link : page.items) {
            appendExported(m_text, m_options.format, link, m_owners.value(link.owner));
            if ((link.hasPassword && !link.passwordHash.value) || (!link.longUrl && !link.erased))
                ++report.incomplete;
        }
        // QSaveFile::commit() overlooks a failure of its own flush, and Qt names no cause for a short write.
        if (m_file->write(m_text.data(), std::ssize(m_text)) != std::ssize(m_text) || !m_file->flush())
            return unwritable(qt_error_string());
        m_text.clear();
        report.links += std::ssize(page.items);
        emit m_job.progressed();
        if (page.nextCursor) return {};

        auto* staged = qobject_cast<QSaveFile*>(m_file.get());
        if (staged != nullptr && !staged->commit()) return unwritable(staged->errorString());
        finish({});
        return {};
    }

    [[nodiscard]] tl::unexpected<Error> unwritable(const QString& cause) const {
        const QString name = m_options.path.isEmpty() ? QString("the output") : m_options.path;
        return fail(ErrorKind::Invalid, "unwritable_file", "Can't write " + name + ": " + cause + u'.');
    }

    ExportJob& m_job;
    Client& m_client;
    ExportOptions m_options;
    QHash<qint64, std::optional<QString>> m_owners;
    std::unique_ptr<QFileDevice> m_file;
    std::string m_text;
    bool m_hasFinished = false;
};

ExportJob::ExportJob(Client& client, ExportOptions options, QObject* parent)
    : QObject(parent), m_run(std::make_unique<Run>(*this, client, std::move(options))) {}

ExportJob::~ExportJob() = default;

const ExportReport& ExportJob::report() const {
    return m_run->report;
}

void ExportJob::cancel() {
    QTimer::singleShot(
        0, this, [this] { m_run->finish(fail(ErrorKind::Invalid, "cancelled", "The export was stopped.")); });
}

} // namespace waypost::transfer
