#pragma once

#include "server/base/Metrics.h"
#include "server/base/Result.h"
#include "server/http/Request.h"

namespace waypost::http {

class Response {
public:
    int status = 200;
    QByteArray body;
    // Gets the time from the request being readable to this answer being written.
    Histogram* timedBy = nullptr;

    static Response of(int status, std::string_view contentType, QByteArray body);
    // application/problem+json
    static Response problem(const Error& error);

    // A value ends at its first line break, so no text can start a header of its own.
    void addHeader(std::string_view name, std::string_view value);
    void clear();

    // The one place where answers become bytes, for the gate and the routes alike.
    void appendTo(std::string& output, const Request& request, std::string_view date) const;

private:
    std::string m_headers;
};

} // namespace waypost::http
