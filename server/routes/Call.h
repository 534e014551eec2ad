#pragma once

#include "server/api/Confirmation.h"
#include "server/api/OpsTypes.h"
#include "server/domain/Account.h"
#include "server/routes/Limits.h"

namespace waypost::routes {

// An authenticated API request, as its handler sees it.
struct Call {
    const http::Request& request;
    QStringList arguments;
    Grant& grant; // what a handler puts here becomes the answer's RateLimit headers
    Account caller;
    QMap<QString, QString> parameters;

    // The names and values of a query, or of a form's body.
    static QList<std::pair<QString, QString>> parseForm(std::string_view encoded);
    // Fails on a parameter that is not in `known`, or that comes twice: ignoring a filter would give
    // a wrong answer that looks right.
    static Result<QMap<QString, QString>> parseQuery(std::string_view query, const QStringList& known);

    template <class T> [[nodiscard]] Result<T> body() const {
        return api::fromJson<T>(request.body.isEmpty() ? QByteArray("{}") : request.body,
                                api::UnknownFields::Refuse);
    }

    // Each is empty where the parameter was not given.
    [[nodiscard]] Result<std::optional<qint64>> number(const QString& name, qint64 least, qint64 most) const;
    template <class Enum> [[nodiscard]] Result<std::optional<Enum>> choice(const QString& name) const {
        if (!parameters.contains(name)) return std::nullopt;
        if (const auto value = fromName<Enum>(parameters[name])) return value;
        return badParameter(name, "one of " + namesOf(Enum{}).join(", "));
    }

    [[nodiscard]] Result<bool> flag(const QString& name) const;
    [[nodiscard]] Result<int> pageSize() const;
    [[nodiscard]] Result<api::ReportQuery> reportQuery() const;

    static tl::unexpected<Error> badParameter(const QString& name, const QString& expected);
};

Result<bool> required(std::optional<bool> value, const QString& field);

inline int statusOf(const api::Confirmation& confirmation) {
    return confirmation.confirmed ? 200 : 202;
}

template <class T> http::Response json(const T& value, int status = 200) {
    return http::Response::of(status, "application/json", api::toJson(value) + '\n');
}

template <class T> Result<http::Response> json(const Result<T>& result, int status = 200) {
    WAYPOST_CHECK(result);
    return json(*result, status);
}

} // namespace waypost::routes
