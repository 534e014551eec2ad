#include "server/api/Problem.h"

#include "server/base/Bytes.h"

#include <boost/beast/http/status.hpp>

namespace waypost::api {

Problem Problem::from(const Error& error) {
    const int status = static_cast<int>(error.kind);
    return {status,
            toText(reasonPhrase(status)),
            error.code,
            error.detail,
            {!error.field.isEmpty(), error.field}};
}

Error Problem::toError() const {
    return {static_cast<ErrorKind>(status), code, detail, field.value.value_or(QString())};
}

std::string_view reasonPhrase(int status) {
    return boost::beast::http::obsolete_reason(static_cast<boost::beast::http::status>(status));
}

} // namespace waypost::api
