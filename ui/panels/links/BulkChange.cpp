#include "ui/panels/links/BulkChange.h"

namespace waypost::ui {

void BulkChange::Outcome::add(const api::ChangedLink& change) {
    changed << change.link.shortCode;
    confirmation.confirmed = confirmation.confirmed && change.confirmed;
    confirmation.nodeCount = std::max(confirmation.nodeCount, change.nodeCount);
    confirmation.waitedMs = std::max(confirmation.waitedMs, change.waitedMs);
    for (const QString& node : change.unconfirmedNodes)
        if (std::ranges::count(confirmation.unconfirmedNodes, node) == 0)
            confirmation.unconfirmedNodes.push_back(node);
}

BulkChange::BulkChange(Client& client, Request request, QStringList codes, QObject* parent)
    : QObject(parent), m_client(client), m_request(request), m_waiting(std::move(codes)) {
    sendMore();
}

void BulkChange::sendMore() {
    constexpr int atOnce = 4; // of the six connections that Qt opens to a server
    for (; m_underWay < atOnce && !m_waiting.isEmpty(); ++m_underWay) {
        (m_client.*m_request)(m_waiting.takeFirst(), this, [this](const Result<api::ChangedLink>& change) {
            --m_underWay;
            if (change) {
                m_outcome.add(*change);
                emit linkChanged(change->link);
            } else {
                ++m_outcome.failures;
                m_outcome.lastFailure = change.error().detail;
                // Each of the rest would only wait out the same silence.
                if (change.error().kind == ErrorKind::Unreachable)
                    m_outcome.failures += std::exchange(m_waiting, {}).size();
            }
            sendMore();
            if (m_underWay > 0) return;
            emit finished(m_outcome);
            deleteLater();
        });
    }
}

} // namespace waypost::ui
