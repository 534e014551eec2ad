#include "server/http/RequestParser.h"

#include "server/base/Bytes.h"
#include "server/http/Limits.h"

#include <boost/beast/http/basic_parser.hpp>

namespace waypost::http {
namespace {

namespace beast = boost::beast;
using Field = beast::http::field;

auto malformed(const QString& cause) {
    return fail(ErrorKind::Invalid, "malformed_request", "The request is not valid HTTP: " + cause + u'.');
}

auto headersTooLarge() {
    return fail(ErrorKind::HeadersTooLarge, "headers_too_large",
                QString("The headers are larger than %1 bytes.").arg(limits::headers));
}

auto bodyTooLarge(std::size_t limit) {
    return fail(ErrorKind::TooLarge, "body_too_large",
                QString("The body is larger than %1 bytes.").arg(limit));
}

// Proxies send "http://host/path", which servers must take too.
std::string_view originForm(std::string_view target) {
    const std::size_t schemeEnd = target.starts_with('/') ? std::string_view::npos : target.find("://");
    if (schemeEnd == std::string_view::npos) return target;
    const std::size_t pathStart = target.find('/', schemeEnd + 3);
    return pathStart == std::string_view::npos ? "/" : target.substr(pathStart);
}

} // namespace

// Beast's parser is good for one message.
class RequestParser::Message final : public beast::http::basic_parser<true> {
public:
    std::size_t lineSize = 0; // with its line break; 0 until that has come
    std::size_t headUsed = 0;
    std::size_t bodyLimit = 0;

    explicit Message(Request& request) : m_request(request) {
        // The limits are applied outside, where the line and the headers can be told apart.
        header_limit(std::numeric_limits<quint32>::max());
        body_limit(boost::none);
    }

    // Beast lets these pass, and a proxy in front might frame them otherwise.
    [[nodiscard]] Result<void> checkHead() const {
        if (m_hosts > 1 || (m_hosts == 0 && !m_request.isHttp10))
            return malformed("it needs one Host header");
        if (m_hasOtherEncoding || (chunked() && m_request.isHttp10))
            return malformed("Transfer-Encoding can only be chunked, and only in HTTP/1.1");
        return {};
    }

private:
    void on_request_impl(beast::http::verb /*verb*/, beast::string_view method, beast::string_view target,
                         int version, beast::error_code& /*error*/) override {
        m_request.method = std::string_view(method);
        m_request.target = originForm(target);
        m_request.isHttp10 = version == 10;
    }

    void on_field_impl(Field field, beast::string_view name, beast::string_view value,
                       beast::error_code& /*error*/) override {
        if (is_header_done()) return; // a trailer
        if (field == Field::host) ++m_hosts;
        if (field == Field::transfer_encoding && !equalsIgnoringCase(value, "chunked"))
            m_hasOtherEncoding = true;
        m_request.addHeader(name, value);
    }

    void on_chunk_header_impl(std::uint64_t size, beast::string_view /*extensions*/,
                              beast::error_code& error) override {
        if (size > bodyLimit - m_request.body.size()) error = beast::http::error::body_limit;
    }

    std::size_t on_body_impl(beast::string_view part, beast::error_code& /*error*/) override {
        m_request.body.append(part.data(), static_cast<qsizetype>(part.size()));
        return part.size();
    }

    std::size_t on_chunk_body_impl(std::uint64_t /*remaining*/, beast::string_view part,
                                   beast::error_code& error) override {
        return on_body_impl(part, error);
    }

    void on_response_impl(int /*status*/, beast::string_view /*reason*/, int /*version*/,
                          beast::error_code& /*error*/) override {}
    void on_header_impl(beast::error_code& /*error*/) override {}
    void on_body_init_impl(const boost::optional<std::uint64_t>& /*size*/,
                           beast::error_code& /*error*/) override {}
    void on_finish_impl(beast::error_code& /*error*/) override {}

    Request& m_request;
    int m_hosts = 0;
    bool m_hasOtherEncoding = false;
};

RequestParser::RequestParser(Request& request)
    : m_request(request), m_message(std::make_unique<Message>(request)) {}

RequestParser::~RequestParser() = default;

void RequestParser::reset() {
    m_request.clear();
    // In place, to save an allocation for each request.
    std::destroy_at(m_message.get());
    std::construct_at(m_message.get(), m_request);
}

Result<RequestParser::Progress> RequestParser::parse(std::string_view& input) {
    return m_message->is_header_done() ? parseBody(input) : parseHead(input);
}

Result<RequestParser::Progress> RequestParser::parseHead(std::string_view& input) {
    constexpr std::size_t lineBreak = 2;
    Message& message = *m_message;
    if (message.lineSize == 0) {
        // Some clients leave an empty line after a body.
        while (input.starts_with("\r\n")) input.remove_prefix(lineBreak);
        if (input.empty() || input == "\r") return Progress::NeedMore;
        const std::size_t end = input.find('\n');
        if (std::min(end, input.size()) >= limits::requestLine + lineBreak)
            return fail(ErrorKind::TargetTooLong, "request_line_too_long",
                        QString("The request line is longer than %1 bytes.").arg(limits::requestLine));
        if (end != std::string_view::npos) message.lineSize = end + 1;
    }

    const std::size_t room = message.lineSize + limits::headers + lineBreak - message.headUsed;
    const bool overflows = input.size() >= room;
    beast::error_code error;
    const std::size_t used =
        message.put(boost::asio::buffer(input.data(), std::min(input.size(), room)), error);
    input.remove_prefix(used);
    message.headUsed += used;
    if (error == beast::http::error::header_limit || (error == beast::http::error::need_more && overflows))
        return headersTooLarge();
    if (error == beast::http::error::need_more) return Progress::NeedMore;
    if (error) return malformed(QString::fromStdString(error.message()));

    WAYPOST_CHECK(message.checkHead());
    m_request.keepAlive = message.keep_alive();
    return message.is_done() ? Progress::Complete : Progress::BodyNext;
}

Result<RequestParser::Progress> RequestParser::parseBody(std::string_view& input) {
    while (!input.empty()) {
        beast::error_code error;
        input.remove_prefix(m_message->put(boost::asio::buffer(input.data(), input.size()), error));
        // Only a chunk's size line or the trailers can be waiting here.
        if (error == beast::http::error::need_more && input.size() > limits::headers)
            return headersTooLarge();
        if (error == beast::http::error::need_more) break;
        if (error == beast::http::error::body_limit) return bodyTooLarge(m_message->bodyLimit);
        if (error) return malformed(QString::fromStdString(error.message()));
        if (m_message->is_done()) return Progress::Complete;
    }
    return Progress::NeedMore;
}

std::optional<quint64> RequestParser::declaredBodySize() const {
    const auto size = m_message->content_length();
    return size ? std::optional<quint64>(*size) : std::nullopt;
}

Result<void> RequestParser::allowBody(std::size_t limit) {
    if (declaredBodySize().value_or(0) > limit) return bodyTooLarge(limit);
    m_message->bodyLimit = limit;
    return {};
}

} // namespace waypost::http
