#pragma once

#include "server/client/Client.h"
#include "server/transfer/ResultSignal.h"

#include <memory>

namespace waypost::transfer {

enum class ExportFormat : std::uint8_t { Csv, JsonLines };

inline QStringList namesOf(ExportFormat /*tag*/) {
    return {"csv", "jsonl"};
}

// JSON Lines for .jsonl, .ndjson and .json, and otherwise CSV.
ExportFormat formatOfPath(const QString& path);

struct ExportOptions {
    QString path; // empty for standard output
    ExportFormat format = ExportFormat::Csv;
    api::LinkQuery query; // only its filters count
};

struct ExportReport {
    qint64 links = 0;
    // Protected links whose password or destination is missing, since only an admin's export holds those.
    qint64 incomplete = 0;

    static void fields(auto& self, auto&& field) {
        field("links", self.links);
        field("incomplete", self.incomplete);
    }
};

// Writes a server's links to a file that ImportJob reads back. It starts once the event loop runs. The
// file appears, or replaces an older one, only when it is whole, and only its owner can read it.
class ExportJob : public QObject {
    Q_OBJECT

public:
    ExportJob(Client& client, ExportOptions options, QObject* parent = nullptr);
    ~ExportJob() override;

    [[nodiscard]] const ExportReport& report() const;
    // Fails with the code "cancelled".
    void cancel();

signals:
    void progressed();
    // Once.
    void finished(const waypost::Result<void>& outcome);

private:
    class Run;
    std::unique_ptr<Run> m_run;
};

} // namespace waypost::transfer
