#pragma once

#include "server/api/OutboxTypes.h"
#include "ui/kit/TableCard.h"

class QComboBox;

namespace waypost::ui {

class Segments;

// The outbox's newest rows, of one state and channel or of all. Scrolling to the end asks for more.
class DeliveryTable : public TableCard {
    Q_OBJECT

public:
    DeliveryTable();

    // Without the report's span and node.
    [[nodiscard]] api::OutboxQuery query() const;
    void showReport(const api::OutboxReport& report);
    // Clears the filters, and selects that row once it is listed.
    void reveal(const QString& id);
    // Sets the filters to that state, in any channel.
    void showOnly(std::optional<api::DeliveryState> state);

signals:
    void queryChanged();

private:
    static constexpr int pageSize = 100;

    void offerChannels(const std::vector<api::Channel>& channels);
    void explainEmptiness(const api::OutboxReport& report);

    Segments* m_state;
    QComboBox* m_channel;
    QStringList m_channelNames;
    int m_limit = pageSize;
    QString m_wanted;
};

} // namespace waypost::ui
