#include "server/api/JsonText.h"

#include "server/base/Bytes.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QLocale>

#include <boost/json/serialize.hpp>

namespace waypost::api::text {

void append(std::string& json, const QString& value) {
    json += boost::json::serialize(boost::json::string_view(viewOf(value.toUtf8())));
}

void append(std::string& json, double value) {
    json +=
        qIsFinite(value) ? viewOf(QByteArray::number(value, 'f', QLocale::FloatingPointShortest)) : "null";
}

// Qt writes only arrays and objects.
void append(std::string& json, const QJsonValue& value) {
    const QByteArray array = QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact);
    json += viewOf(array).substr(1, array.size() - 2);
}

} // namespace waypost::api::text
