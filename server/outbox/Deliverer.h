#pragma once

#include "server/base/Clock.h"
#include "server/base/Metrics.h"
#include "server/outbox/Channels.h"
#include "server/outbox/Courier.h"
#include "server/storage/OutboxTable.h"

namespace waypost {

struct DeliveryOutcome {
    enum class Verdict : std::uint8_t {
        Delivered,
        Failed,    // worth another attempt
        Throttled, // the same, and the receiver wants less for a while
        Refused,   // for good
        Gone,      // for good, and so is the endpoint
    };

    Verdict verdict{};
    QString answer;
    Duration retryAfter{};
    Duration took{};

    // How long to wait, or nothing if it is over. Each wait is about as long as all before it together,
    // up to an hour, for three days.
    [[nodiscard]] std::optional<Duration> nextAttemptIn(Duration triedFor, Duration base) const;
};

// Makes one attempt at a message, in its channel's protocol, and says what the answer means.
class Deliverer {
public:
    using Done = std::function<void(const DeliveryOutcome&)>;

    Deliverer(const Settings& settings, const Clock& clock, Metrics& metrics);

    // Never waits. `webhook` is null for mail. `done` runs once, on another thread.
    void deliver(const storage::outbox::Message& message, const api::Webhook* webhook, Done done);
    void stop();

private:
    [[nodiscard]] Courier::Parcel webhookParcel(const storage::outbox::Message& message,
                                                const api::Webhook& webhook) const;
    [[nodiscard]] Courier::Parcel mailParcel(const storage::outbox::Message& message) const;

    const Settings& m_settings;
    const Clock& m_clock;
    Counter& m_delivered;
    Counter& m_failed;
    // Apart, since libcurl can block on a mail server, and only webhooks are guarded.
    Courier m_mail;
    Courier m_webhooks;
};

} // namespace waypost
