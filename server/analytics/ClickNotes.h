#pragma once

#include "server/base/Metrics.h"
#include "server/domain/Resolution.h"

#include <boost/unordered/unordered_flat_map.hpp>

namespace waypost {

// Where a redirect leaves its click: one append under a lock that no other serving thread takes.
// Everything else about clicks happens later, on other threads.
class ClickNotes {
public:
    struct Note {
        qint64 linkId;
        quint32 agent; // an index into agents
        Code code;
    };
    struct Sheet {
        std::vector<Note> notes;
        std::vector<std::string> agents;
    };

    void note(const Redirect& link, std::string_view userAgent);
    // Swaps out what has been noted since the last call.
    std::vector<Sheet> take();

private:
    struct alignas(64) Stripe {
        std::mutex mutex;
        Sheet sheet;
        boost::unordered_flat_map<quint64, quint32> agentsByHash;
    };
    std::array<Stripe, metricStripes> m_stripes;
};

} // namespace waypost
