#pragma once

#include "server/base/Result.h"

#include <future>

namespace waypost {

// The ports open before the database does. Work that arrives in between waits here, so that a
// quick start refuses nobody, while a slow one answers 503 instead of hanging.
class Startup {
public:
    // Once.
    void finish(Result<void> outcome) { m_promise.set_value(std::move(outcome)); }

    [[nodiscard]] Result<void> wait() const {
        if (m_outcome.wait_until(m_patience) == std::future_status::ready) return m_outcome.get();
        return fail(ErrorKind::Unavailable, "starting", "The server is still opening its database.");
    }

private:
    std::chrono::steady_clock::time_point m_patience =
        std::chrono::steady_clock::now() + std::chrono::seconds(3);
    std::promise<Result<void>> m_promise;
    std::shared_future<Result<void>> m_outcome = m_promise.get_future();
};

} // namespace waypost
