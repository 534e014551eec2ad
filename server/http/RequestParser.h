#pragma once

#include "server/base/Result.h"
#include "server/http/Request.h"

#include <memory>

namespace waypost::http {

// Reads one request after another from a connection's bytes, within the limits on size.
class RequestParser {
public:
    enum class Progress : std::uint8_t {
        NeedMore,
        BodyNext, // the headers are in; call allowBody() before going on
        Complete,
    };

    explicit RequestParser(Request& request);
    ~RequestParser();
    Q_DISABLE_COPY_MOVE(RequestParser)

    // Takes what it has used off the front of `input`. The rest must come first in the next call.
    // After a failure the connection's framing is lost.
    Result<Progress> parse(std::string_view& input);

    // Nothing for a chunked body.
    [[nodiscard]] std::optional<quint64> declaredBodySize() const;
    Result<void> allowBody(std::size_t limit);

    // Clears the request, ready for the next.
    void reset();

private:
    class Message;

    Result<Progress> parseHead(std::string_view& input);
    Result<Progress> parseBody(std::string_view& input);

    Request& m_request;
    std::unique_ptr<Message> m_message;
};

} // namespace waypost::http
