#include "app/common/StopSignals.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>

namespace waypost {
namespace {

// A handler can reach nothing but globals. Blocking the signals instead would leave them blocked
// in the browser that the console starts.
volatile std::sig_atomic_t stopPipe = -1; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

extern "C" void noteStop(int /*signal*/) {
    const char byte = 0;
    [[maybe_unused]] const auto written = write(stopPipe, &byte, 1);
}

} // namespace

StopSignals::StopSignals() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) != 0) qFatal("Out of file descriptors");
    m_descriptor = ends[0];
    stopPipe = ends[1];

    // A write to a closed pipe or past a file size limit should fail, not end the process.
    (void)std::signal(SIGPIPE, SIG_IGN);
    (void)std::signal(SIGXFSZ, SIG_IGN);
    (void)std::signal(SIGTERM, noteStop);
    (void)std::signal(SIGINT, noteStop);
    if (std::signal(SIGHUP, noteStop) == SIG_IGN) (void)std::signal(SIGHUP, SIG_IGN); // under nohup
}

void StopSignals::onStop(QObject* owner, std::function<void()> stop) const {
    auto* notifier = new QSocketNotifier(m_descriptor, QSocketNotifier::Read, owner);
    QObject::connect(notifier, &QSocketNotifier::activated, owner, [notifier, stop = std::move(stop)] {
        notifier->setEnabled(false);
        stop();
    });
}

} // namespace waypost
