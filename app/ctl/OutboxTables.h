#pragma once

#include "app/ctl/ReportOptions.h"

// The outbox, as people read it.
namespace waypost::ctl {

QStringList deliveryHeadings();
QStringList deliveryRow(const api::Delivery& delivery, Time now);
void printOutbox(Output& output, const api::OutboxReport& report, const ReportOptions& options);
void printDelivery(Output& output, const api::DeliveryDetail& delivery);

} // namespace waypost::ctl
