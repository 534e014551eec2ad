#pragma once

#include "server/api/OutboxTypes.h"
#include "server/base/Settings.h"
#include "server/storage/ControlTable.h"

#include <QSet>

namespace waypost {

QString channelOf(qint64 webhookId);
// A webhook's path can be a secret, so only this much of it is shown to viewers, or audited.
QString hostOf(const api::Webhook& webhook);

// This node's copy of where notices go. It costs a write no query, and it is there when the database
// is down, which is one of the things to tell people. Safe from any thread.
class Channels {
public:
    struct Snapshot {
        std::optional<QString> mailServer;
        std::vector<api::Webhook> webhooks;
        QSet<QString> paused;
        QStringList alertAddresses; // empty without mail

        [[nodiscard]] std::vector<api::Channel> all() const;
        [[nodiscard]] const api::Webhook* webhookOf(const QString& channel) const;
        [[nodiscard]] std::vector<const api::Webhook*> subscribersOf(api::Event event) const;
    };

    explicit Channels(const Settings& settings);

    Result<void> load(storage::Sql& sql, const std::vector<storage::controls::Control>& orders);
    [[nodiscard]] std::shared_ptr<const Snapshot> current() const;

private:
    mutable std::mutex m_mutex;
    std::shared_ptr<const Snapshot> m_current;
};

} // namespace waypost
