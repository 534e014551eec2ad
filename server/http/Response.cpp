#include "server/http/Response.h"

#include "server/api/Problem.h"
#include "server/base/Bytes.h"

namespace waypost::http {

Response Response::of(int status, std::string_view contentType, QByteArray body) {
    Response response;
    response.status = status;
    response.body = std::move(body);
    response.addHeader("Content-Type", contentType);
    response.addHeader("Cache-Control", "no-store");
    response.addHeader("X-Content-Type-Options", "nosniff");
    return response;
}

Response Response::problem(const Error& error) {
    Response response = of(static_cast<int>(error.kind), "application/problem+json",
                           api::toJson(api::Problem::from(error)) + '\n');
    if (error.kind == ErrorKind::Unauthorized) response.addHeader("WWW-Authenticate", "Bearer");
    if (error.kind == ErrorKind::Unavailable || error.kind == ErrorKind::Limited)
        response.addHeader("Retry-After", std::to_string(error.retryAfter.count()));
    return response;
}

void Response::addHeader(std::string_view name, std::string_view value) {
    m_headers.append(name)
        .append(": ")
        .append(value.substr(0, std::min(value.find('\r'), value.find('\n'))))
        .append("\r\n");
}

void Response::clear() {
    status = 200;
    body.clear();
    timedBy = nullptr;
    m_headers.clear();
}

void Response::appendTo(std::string& output, const Request& request, std::string_view date) const {
    output.append("HTTP/1.1 ").append(std::to_string(status)).append(" ").append(api::reasonPhrase(status));
    output.append("\r\nDate: ").append(date).append("\r\n").append(m_headers);
    if (!request.keepAlive)
        output.append("Connection: close\r\n");
    else if (request.isHttp10)
        output.append("Connection: keep-alive\r\n");
    output.append("Content-Length: ").append(std::to_string(body.size())).append("\r\n\r\n");
    if (!request.isHead()) output.append(viewOf(body));
}

} // namespace waypost::http
