#pragma once

#include "app/common/StopSignals.h"
#include "server/base/Result.h"

#include <QEventLoop>

namespace waypost::ctl {

// Waits for an import or an export. With `stops`, Ctrl-C cancels it, so that it can tidy up and report.
template <class Job> Result<void> runToItsEnd(Job& job, const std::optional<StopSignals>& stops) {
    QEventLoop loop;
    Result<void> outcome;
    QObject::connect(&job, &Job::finished, &loop, [&](const Result<void>& result) {
        outcome = result;
        loop.quit();
    });
    if (stops) stops->onStop(&loop, [&job] { job.cancel(); });
    loop.exec();
    return outcome;
}

} // namespace waypost::ctl
