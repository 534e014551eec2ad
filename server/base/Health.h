#pragma once

#include "server/base/Logger.h"
#include "server/base/Metrics.h"

#include <QMap>

namespace waypost {

// Whether a back end works, and since when. An outage is logged once as it begins and once as it ends.
class Health {
public:
    // A full disk stops writes while reads go on, so one kind of success can't clear the other's failure.
    enum class Work : std::uint8_t { Reading, Writing };

    struct State {
        Time since;
        std::optional<Error> failure;
    };

    Health(QString name, Gauge& up, const Clock& clock, Logger& log);

    // Only Unavailable counts against the back end: any other error is an answer. A full queue on our
    // side says nothing either way.
    template <class T> void report(Work work, const Result<T>& result) {
        if (!result && result.error().code == "overloaded") return;
        if (!result && result.error().kind == ErrorKind::Unavailable)
            failed(work, result.error());
        else if (m_failing)
            succeeded(work);
    }

    [[nodiscard]] bool isFailing(Work work) const;
    // The breaker: fails, with the cause, while reading does.
    [[nodiscard]] Result<void> check() const;
    [[nodiscard]] State state() const;
    [[nodiscard]] const QString& name() const { return m_name; }

private:
    void failed(Work work, const Error& error);
    void succeeded(Work work);

    QString m_name;
    Gauge& m_up;
    const Clock& m_clock;
    Logger& m_log;
    std::atomic<bool> m_failing = false;
    mutable std::mutex m_mutex;
    QMap<Work, Error> m_failures;
    Time m_since;
};

} // namespace waypost
