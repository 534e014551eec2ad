#pragma once

#include <QSocketNotifier>

#include <functional>

namespace waypost {

// Turns SIGTERM, SIGINT and SIGHUP into a call on the main event loop.
class StopSignals {
public:
    // One for the life of the process, made first in main.
    StopSignals();

    // Needs the application object. A signal that came earlier is delivered too.
    void onStop(QObject* owner, std::function<void()> stop) const;

private:
    int m_descriptor = -1;
};

} // namespace waypost
