#pragma once

#include "server/api/OutboxTypes.h"
#include "ui/kit/RowModel.h"

#include <QCoreApplication>

namespace waypost::ui {

// The console's words for the outbox's rows and channels.
class OutboxText {
    Q_DECLARE_TR_FUNCTIONS(OutboxText)

public:
    static QString state(api::DeliveryState state);
    static Cell state(const api::Delivery& delivery);
    static QString event(const QString& event);
    static QString count(std::optional<qint64> count);
    static QString name(const api::Channel& channel);
    static QString summary(const api::OutboxReport& report);
    static QString payload(const api::DeliveryDetail& delivery);
    static QString howToSetUp();

    static QList<Column> deliveryColumns();
    static Row row(const api::Delivery& delivery, const api::OutboxReport& report);
    static QList<Column> channelColumns();
    // `webhook` is null for mail, and while the webhooks can't be listed.
    static Row row(const api::Channel& channel, const api::Webhook* webhook);

private:
    static QString recipient(const api::Delivery& delivery, const api::OutboxReport& report);
    static QString countdown(Duration left);
    static QString nextAttempt(const api::Delivery& delivery, const api::OutboxReport& report);
};

} // namespace waypost::ui
