#pragma once

#include "server/cluster/Announcer.h"

namespace waypost {

// Manages endpoints. A change has reached every node that holds a lease by the time it is answered.
struct Webhooks {
    static constexpr std::size_t maxCount = 50;

    storage::Database& database;
    Announcer& announcer;
    const Settings& settings;
    const Clock& clock;

    // The answer is the only place where the secret ever appears.
    [[nodiscard]] Result<api::Webhook> create(const Account& actor, const api::CreateWebhook& request) const;
    [[nodiscard]] Result<api::Page<api::Webhook>> list() const;
    [[nodiscard]] Result<api::Webhook> show(qint64 id) const;
    [[nodiscard]] Result<api::Webhook> edit(const Account& actor, qint64 id,
                                            const api::EditWebhook& edit) const;
    // With what it has not been sent.
    [[nodiscard]] Result<api::Webhook> remove(const Account& actor, qint64 id) const;
    void disableAsGone(qint64 id) const;

private:
    using Mutation = std::function<Result<void>(api::Webhook&)>;

    [[nodiscard]] Result<api::Webhook> change(const Account& actor, qint64 id, const Mutation& mutate) const;
    [[nodiscard]] Result<void> apply(api::Webhook& webhook, const api::EditWebhook& edit) const;
};

} // namespace waypost
