#pragma once

#include "server/ops/Observatory.h"
#include "server/ops/Orders.h"
#include "server/outbox/Census.h"
#include "server/outbox/Notifier.h"

namespace waypost {

// What an operator sees of the outbox, and does to it.
struct OutboxDesk {
    storage::Database& database;
    const Channels& channels;
    Census& census;
    Notifier& notifier;
    const Orders& orders;
    Observatory& observatory;
    const Clock& clock;

    // With the database down it still has the channels and the graphs.
    [[nodiscard]] Result<api::OutboxReport> report(const api::OutboxQuery& query) const;
    [[nodiscard]] Result<api::DeliveryDetail> show(const QString& id) const;

    [[nodiscard]] Result<api::Delivery> retry(const Account& actor, const QString& id) const;
    [[nodiscard]] Result<api::Retried> retryDead(const Account& actor, const api::RetryDead& request) const;
    [[nodiscard]] Result<api::Delivery> discard(const Account& actor, const QString& id) const;
    [[nodiscard]] Result<api::Retried> discardDead(const Account& actor, const api::RetryDead& request) const;
    [[nodiscard]] Result<api::Confirmation> pause(const Account& actor, const QString& channel,
                                                  bool paused) const;
    [[nodiscard]] Result<api::Delivery> sendTest(const Account& actor, const QString& channel,
                                                 const api::SendTest& request) const;

private:
    [[nodiscard]] Result<void> addRows(api::OutboxReport& report, const api::OutboxQuery& query,
                                       qint64 beforeNumber) const;
    [[nodiscard]] Result<api::Channel> channelNamed(const QString& name) const;
    [[nodiscard]] Result<void> requireWorking(const QString& channel) const;
};

} // namespace waypost
