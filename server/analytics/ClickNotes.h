#pragma once

#include "server/base/Metrics.h"
#include "server/domain/Resolution.h"

#include <boost/unordered/unordered_flat_map.hpp>

namespace waypost {

enum class VisitKind : std::uint8_t {
    Click,
    Spent, // a click that is already in the link's total, because that has a limit
    Prefetch,
    Head,
};

// All that is kept of a request. The visitor's address is not part of it.
template <class Text> struct VisitorOf {
    VisitKind kind{};
    Text agent;
    Text referrer; // only the host, unchecked
    Text country;
};
using Visitor = VisitorOf<std::string_view>;

// Where a redirect leaves its click: one append under a lock that no other serving thread takes.
// Everything else about clicks happens later, on other threads.
class ClickNotes {
public:
    struct Note {
        qint64 linkId;
        quint32 visitor;  // an index into visitors
        std::string name; // LinkName::text()
    };
    struct Sheet {
        std::vector<Note> notes;
        std::vector<VisitorOf<std::string>> visitors;
    };

    void note(const Redirect& link, const std::string& domain, const Visitor& visitor);
    // Swaps out what has been noted since the last call.
    std::vector<Sheet> take();

private:
    struct alignas(64) Stripe {
        std::mutex mutex;
        Sheet sheet;
        boost::unordered_flat_map<quint64, quint32> visitorsByHash;
    };
    std::array<Stripe, metricStripes> m_stripes;
};

} // namespace waypost
