#include "tests/support/Answers.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace waypost::test {
namespace {

QString textOf(const QJsonValue& value) {
    if (value.isUndefined()) return "missing";
    if (value.isString()) return value.toString();
    const QByteArray inList = QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact);
    return QString::fromUtf8(inList.mid(1).chopped(1));
}

} // namespace

QString outcome(const Reply& reply) {
    return QStringList{QString::number(reply.status), reply["code"].toString(), reply["field"].toString()}
        .join(u' ')
        .trimmed();
}

QString valuesOf(const QJsonValue& json, const QString& fields) {
    QStringList values;
    for (const QString& path : fields.split(u' ')) {
        QJsonValue value = json;
        for (const QString& step : path.split(u'.'))
            value = value.isArray() ? value[step.toInt()] : value[step];
        values << textOf(value);
    }
    return values.join(u' ');
}

QString valuesOf(const Reply& reply, const QString& fields) {
    return valuesOf(reply.json(), fields);
}

QString eachItem(const Reply& list, const QString& field) {
    if (list.status != 200) return outcome(list);
    QStringList values;
    for (const auto& item : list["items"].toArray()) values << valuesOf(item, field);
    return values.join(u' ');
}

QString landing(const Reply& reply) {
    return QString::fromLatin1(QByteArray::number(reply.status) + ' ' + reply.location()).trimmed();
}

double metricValue(const Api& server, const QByteArray& name) {
    const Reply page = server.visit("metrics", bearer(QString::fromLatin1(Api::adminKey)));
    for (const QByteArray& line : page.body.split('\n'))
        if (line.startsWith(name + ' ')) return line.mid(name.size() + 1).toDouble();
    return -1;
}

Headers bearer(const QString& key) {
    return {{"Authorization", "Bearer " + key.toUtf8()}};
}

QJsonObject jsonObject(const QString& text) {
    const QJsonDocument document = QJsonDocument::fromJson(text.toUtf8().replace('\'', '"'));
    if (!document.isObject()) qFatal("Not a JSON object: %s", qUtf8Printable(text));
    return document.object();
}

} // namespace waypost::test
