#pragma once

#include "server/domain/Resolution.h"

#include <algorithm>
#include <atomic>

namespace waypost {

// Until when this node may trust what it has not just read from the primary. Times are Clock::uptime.
//
// While the lease is held, writers wait for this node. After that they name it as unconfirmed, until
// its time to serve is over and they drop it. So it must have stopped by then.
class Lease {
public:
    // A new alias is acknowledged once its writer has stopped waiting, which is this long before a
    // silent node's lease ends. By then the node must have stopped saying that the code is free.
    static constexpr Duration absenceMargin = std::chrono::seconds(3);

    void extend(Duration heldUntil, Duration servesUntil) {
        m_heldUntil = heldUntil;
        m_servesUntil = servesUntil;
    }
    // For the only node of a SQLite file: the lock on the data folder is its lease.
    void holdForEver() { extend(Duration::max(), Duration::max()); }
    void end() { extend(Duration::min(), Duration::min()); }

    [[nodiscard]] bool isHeld(Duration now) const { return now < m_heldUntil.load(); }
    [[nodiscard]] bool mayServe(Duration now) const { return now < m_servesUntil.load(); }
    [[nodiscard]] bool covers(const Resolution& value, Duration now) const {
        if (value.links.empty()) return isHeld(now + absenceMargin);
        return isHeld(now) || (mayServe(now) && std::ranges::none_of(value.links, &Redirect::isStrict));
    }

private:
    std::atomic<Duration> m_heldUntil = Duration::min();
    std::atomic<Duration> m_servesUntil = Duration::min();
};

} // namespace waypost
