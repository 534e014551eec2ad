#pragma once

#include <QJsonValue>

#include <string>

// JSON's values, written straight into text. A QJsonObject on the way would take five times as long.
namespace waypost::api::text {

void append(std::string& json, const QString& value);
void append(std::string& json, double value);
void append(std::string& json, const QJsonValue& value);

} // namespace waypost::api::text
