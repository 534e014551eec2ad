#include "server/api/Json.h"

#include <QJsonDocument>

#include <algorithm>

namespace waypost::api {
namespace {

constexpr int maxDepth = 32;

bool nestsWithin(const QJsonValue& value, int levels) {
    const auto childrenFit = [levels](const auto& children) {
        return levels > 0 && std::all_of(children.begin(), children.end(), [levels](const QJsonValue& child) {
                   return nestsWithin(child, levels - 1);
               });
    };
    if (value.isArray()) return childrenFit(value.toArray());
    return !value.isObject() || childrenFit(value.toObject());
}

} // namespace

Result<QJsonObject> parseObject(const QByteArray& text) {
    const auto refuse = [](const QString& detail) {
        return fail(ErrorKind::Invalid, "invalid_json", detail);
    };
    if (text.isEmpty()) return refuse("The body is empty, and must be a JSON object.");
    QJsonParseError error{};
    const QJsonDocument document = QJsonDocument::fromJson(text, &error);
    if (error.error == QJsonParseError::DeepNesting || !nestsWithin(document.object(), maxDepth))
        return refuse(QString("The body is nested more than %1 deep.").arg(maxDepth));
    if (error.error != QJsonParseError::NoError)
        return refuse(
            QString("The body is not JSON: %1 at byte %2.").arg(error.errorString()).arg(error.offset));
    if (!document.isObject()) return refuse("The body must be a JSON object.");
    return document.object();
}

QByteArray serialise(const QJsonObject& object) {
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

tl::unexpected<Error> detail::wrongType(const QString& field, const QString& expected) {
    const QString subject = field.isEmpty() ? QString("The item") : u'"' + field + u'"';
    return fail(ErrorKind::Invalid, "invalid_field", subject + " must be " + expected + u'.', field);
}

tl::unexpected<Error> detail::unknownField(const QString& field, const QStringList& known) {
    const QString shown = field.left(100);
    const QString hint =
        known.isEmpty() ? QString("None is taken here.") : "The fields are " + known.join(", ") + u'.';
    return fail(ErrorKind::Invalid, "unknown_field", "There is no field \"" + shown + "\". " + hint, shown);
}

} // namespace waypost::api
