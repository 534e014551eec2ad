#include "server/routes/Call.h"

#include "server/base/Bytes.h"
#include "server/base/MetricsHistory.h"

#include <QUrl>

namespace waypost::routes {

tl::unexpected<Error> Call::badParameter(const QString& name, const QString& expected) {
    return fail(ErrorKind::Invalid, "invalid_parameter", u'"' + name + "\" must be " + expected + u'.', name);
}

// QUrlQuery would leave a "+" as it is, and forms and most libraries mean a space by it.
QList<std::pair<QString, QString>> Call::parseForm(std::string_view encoded) {
    QList<std::pair<QString, QString>> fields;
    if (encoded.empty()) return fields;
    for (const QByteArray& pair : toBytes(encoded).replace('+', ' ').split('&')) {
        if (pair.isEmpty()) continue;
        const qsizetype equals = pair.contains('=') ? pair.indexOf('=') : pair.size();
        fields.emplace_back(QUrl::fromPercentEncoding(pair.left(equals)).left(100),
                            QString::fromUtf8(QByteArray::fromPercentEncoding(pair.mid(equals + 1))));
    }
    return fields;
}

Result<QMap<QString, QString>> Call::parseQuery(std::string_view query, const QStringList& known) {
    QMap<QString, QString> parameters;
    for (const auto& [name, value] : parseForm(query)) {
        if (!known.contains(name)) {
            const QString hint = known.isEmpty() ? QString("None is taken here.")
                                                 : "The parameters are " + known.join(", ") + u'.';
            return fail(ErrorKind::Invalid, "unknown_parameter",
                        "There is no parameter \"" + name + "\". " + hint, name);
        }
        if (parameters.contains(name)) return badParameter(name, "given only once");
        parameters.insert(name, value);
    }
    return parameters;
}

Result<std::optional<qint64>> Call::number(const QString& name, qint64 least, qint64 most) const {
    if (!parameters.contains(name)) return std::nullopt;
    bool isNumber = false;
    const qint64 value = parameters[name].toLongLong(&isNumber);
    if (isNumber && value >= least && value <= most) return value;
    return badParameter(name, QString("a whole number from %1 to %2").arg(least).arg(most));
}

Result<bool> Call::flag(const QString& name) const {
    const QString text = parameters.value(name, "false").toLower();
    if (text != "true" && text != "false") return badParameter(name, "true or false");
    return text == "true";
}

Result<api::ReportQuery> Call::reportQuery() const {
    const auto span = parseDuration(parameters.value("span", "5m"));
    if (!span || *span < std::chrono::seconds(1) || *span > MetricsHistory::length)
        return badParameter("span", "a duration from 1s to 1h, like 5m");
    return api::ReportQuery{*span, parameters.value("node")};
}

Result<bool> required(std::optional<bool> value, const QString& field) {
    if (value) return *value;
    return fail(ErrorKind::Invalid, "missing_field", "This needs \"" + field + "\": true or false.", field);
}

Result<int> Call::pageSize() const {
    using Page = api::Page<api::Empty>;
    WAYPOST_TRY(const auto limit, number("limit", 1, Page::maxSize));
    return static_cast<int>(limit.value_or(Page::defaultSize));
}

} // namespace waypost::routes
