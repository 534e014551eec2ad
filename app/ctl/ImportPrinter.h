#pragma once

#include "app/ctl/Output.h"
#include "server/transfer/ImportTypes.h"

namespace waypost::ctl {

// Reports on an import. Refused rows are printed as they come, as there may be millions.
class ImportPrinter {
public:
    ImportPrinter(Output& output, bool isDryRun) : m_output(output), m_isDryRun(isDryRun) {}

    void add(const transfer::Refusal& refusal);
    // Fails if the import did so before its first row.
    Result<void> finish(const transfer::ImportReport& report, const Result<void>& outcome);

private:
    void printJson(const transfer::ImportReport& report, const std::optional<Error>& error);
    void printForPeople(const transfer::ImportReport& report);

    Output& m_output;
    bool m_isDryRun;
    bool m_hasRefusals = false;
};

} // namespace waypost::ctl
