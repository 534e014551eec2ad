#pragma once

#include "server/client/Client.h"
#include "server/transfer/ImportTypes.h"
#include "server/transfer/ResultSignal.h"

#include <memory>

namespace waypost::transfer {

// Sends a file's links to a server, which takes an admin's key. It starts once the event loop runs, and
// reads on a thread of its own. Nothing is sent until the whole file is known to be readable. Destroying
// the job stops it, and running it again finishes it.
class ImportJob : public QObject {
    Q_OBJECT

public:
    ImportJob(Client& client, ImportOptions options, QObject* parent = nullptr);
    ~ImportJob() override;

    // So far. After a failure it still holds the columns, if they were found.
    [[nodiscard]] const ImportReport& report() const;
    // Waits for the batches under way, so that the report is true, then fails with the code "cancelled".
    void cancel();

signals:
    void progressed();
    // In the file's order. The job keeps none.
    void refused(const waypost::transfer::Refusal& refusal);
    // Once. Refused rows are no failure.
    void finished(const waypost::Result<void>& outcome);

private:
    class Run;
    std::unique_ptr<Run> m_run;
};

} // namespace waypost::transfer
