#include "server/http/Connection.h"

#include "server/base/Bytes.h"
#include "server/http/IoThread.h"
#include "server/http/Limits.h"

#include <sys/epoll.h>
#include <sys/socket.h>

namespace waypost::http {
namespace {

// Answers to pipelined requests are written together, up to this much.
constexpr std::size_t outputBatch = 64 * limits::kibibyte;
// After this many reads, other connections get their turn.
constexpr int readsPerTurn = 4;
// When stopping: long enough for a request that is already on its way.
constexpr Duration lastCall{100};

void clearAndTrim(std::string& buffer) {
    buffer.clear();
    if (buffer.capacity() > 2 * limits::kibibyte) buffer.shrink_to_fit();
}

} // namespace

Connection::Connection(IoThread& thread, Descriptor socket, const Address& peer,
                       std::unique_ptr<TlsSession> tls)
    : m_thread(thread), m_socket(std::move(socket)), m_tls(std::move(tls)),
      m_deadline(thread.now() + limits::headerTime) {
    m_request.peer = peer;
}

void Connection::enter(Phase phase) {
    m_phase = phase;
    const Duration now = m_thread.now();
    switch (phase) {
    case Phase::Idle: m_deadline = now + limits::idleTime; break;
    case Phase::Head: m_deadline = now + limits::headerTime; break;
    case Phase::Body: m_deadline = now + limits::bodyTime; break;
    case Phase::Closing: m_deadline = now + limits::sendTime; break;
    case Phase::Lingering: m_deadline = now + limits::lingerTime; break;
    case Phase::Waiting: // the services keep deadlines of their own
    case Phase::Closed: m_deadline = Duration::max(); break;
    }
}

void Connection::onEvents(quint32 events) {
    if ((events & EPOLLERR) != 0) close();
    if ((events & (EPOLLRDHUP | EPOLLHUP)) != 0) m_peerDone = true;
    if ((events & (EPOLLIN | EPOLLRDHUP | EPOLLHUP)) != 0) m_readable = true;
    advance();
}

bool Connection::wantsInput() const {
    return m_phase == Phase::Idle || m_phase == Phase::Head || m_phase == Phase::Body;
}

void Connection::advance() {
    for (int reads = 0; m_phase != Phase::Closed;) {
        if (!m_output.empty()) flush();
        if (!m_output.empty()) return;
        if (m_phase == Phase::Closing) {
            finish();
        } else if (wantsInput() && !m_input.empty() && !m_inputStalled) {
            consume({});
        } else if (!m_readable || (!wantsInput() && m_phase != Phase::Lingering)) {
            return;
        } else if (++reads > readsPerTurn) {
            resumeWith (&Connection::onEvents)(0);
            return;
        } else {
            receive();
        }
    }
}

void Connection::receive() {
    const std::span<char> buffer = m_thread.readBuffer();
    // NOLINTNEXTLINE(clang-analyzer-unix.BlockInCriticalSection): it takes weak_ptr::lock() for a mutex.
    const ssize_t count = recv(m_socket.get(), buffer.data(), buffer.size(), 0);
    if (count <= 0) {
        if (count < 0 && errno == EAGAIN)
            m_readable = false;
        else if (count == 0 || errno != EINTR)
            close();
        return;
    }
    // A short read emptied the socket, and asking again would cost a system call for each request.
    if (std::cmp_less(count, buffer.size()) && !m_peerDone) m_readable = false;
    if (m_phase == Phase::Lingering) return;
    const std::string_view received(buffer.data(), count);
    m_tls ? decrypt(received) : consume(received);
}

void Connection::decrypt(std::string_view received) {
    std::string text;
    const TlsSession::State state = m_tls->open(received, text, m_output);
    if (state == TlsSession::State::GotPlainHttp) {
        m_tls.reset();
        reject({ErrorKind::Invalid, "https_required",
                "This port speaks HTTPS. Start the address with https://."});
    } else if (!text.empty()) {
        consume(text);
    } else if (state == TlsSession::State::Ended) {
        enter(Phase::Closing);
    }
}

// Usually a whole request is parsed straight from the thread's buffer, and m_input stays empty.
void Connection::consume(std::string_view fresh) {
    const bool buffered = !m_input.empty();
    if (buffered) m_input.append(fresh);
    std::string_view input = buffered ? m_input : fresh;

    m_inputStalled = false;
    while (wantsInput() && !input.empty() && !m_inputStalled && m_output.size() < outputBatch) {
        // Some clients leave an empty line after a body, which begins no request.
        if (m_phase == Phase::Idle && input.find_first_not_of("\r\n") != std::string_view::npos)
            enter(Phase::Head);
        const auto progress = m_parser.parse(input);
        holdBody(m_request.body.size());
        if (!progress)
            reject(progress.error());
        else if (m_heldBody > 0 && m_thread.bodyBytes() > limits::allBodies)
            reject({ErrorKind::Unavailable, "too_many_uploads",
                    "The server is receiving too many large requests at once."});
        else if (*progress == RequestParser::Progress::Complete)
            dispatch();
        else if (*progress == RequestParser::Progress::BodyNext)
            beginBody();
        else
            m_inputStalled = true;
    }

    if (input.empty())
        clearAndTrim(m_input);
    else if (buffered)
        m_input.erase(0, m_input.size() - input.size());
    else
        m_input = input;
}

template <class Value> std::function<void(Value)> Connection::resumeWith(void (Connection::*step)(Value)) {
    return [mailbox = m_thread.mailbox(), weak = weak_from_this(), step](Value value) {
        mailbox->post([weak, step, kept = std::decay_t<Value>(value)] {
            const auto self = weak.lock();
            if (!self || self->m_phase == Phase::Closed) return;
            (self.get()->*step)(kept);
            self->advance();
        });
    };
}

void Connection::beginBody() {
    if (m_parser.declaredBodySize().value_or(limits::batchBody) <= limits::body) {
        continueBody(limits::body);
        return;
    }
    enter(Phase::Waiting);
    m_thread.handler().admitBody(std::make_shared<const Request>(m_request),
                                 resumeWith(&Connection::continueBody));
}

void Connection::continueBody(std::size_t limit) {
    const std::string_view expectation = m_request.isHttp10 ? std::string_view() : m_request.header("Expect");
    if (const auto allowed = m_parser.allowBody(limit); !allowed) {
        reject(allowed.error());
    } else if (!expectation.empty() && !equalsIgnoringCase(expectation, "100-continue")) {
        reject({ErrorKind::ExpectationFailed, "expectation_failed", "Expect can only be 100-continue."});
    } else {
        const std::size_t start = m_output.size();
        if (!expectation.empty()) m_output.append("HTTP/1.1 100 Continue\r\n\r\n");
        if (m_tls) m_tls->seal(m_output, start, false);
        enter(Phase::Body);
    }
}

void Connection::holdBody(std::size_t size) {
    const std::size_t counted = size > limits::smallBody ? size : 0;
    m_thread.bodyBytes() += counted - std::exchange(m_heldBody, counted);
}

void Connection::dispatch() {
    m_readableAt = m_thread.wokenAt();
    m_thread.markActive(*this);
    if (Response& response = m_thread.blankResponse(); m_thread.handler().answerAtOnce(m_request, response)) {
        answer(response);
        return;
    }
    enter(Phase::Waiting);
    m_thread.handler().handle(std::make_shared<const Request>(m_request), resumeWith(&Connection::answer));
}

void Connection::answer(const Response& response) {
    m_mayHaveUnreadInput = m_request.keepAlive;
    if (m_thread.closesAfterAnswers()) m_request.keepAlive = false;
    const std::size_t start = m_output.size();
    response.appendTo(m_output, m_request, m_thread.date());
    if (m_tls) m_tls->seal(m_output, start, !m_request.keepAlive);
    if (m_timedBy != nullptr) m_timedBy->record(std::chrono::steady_clock::now() - m_readableAt);
    m_timedBy = response.timedBy;
    enter(m_request.keepAlive ? Phase::Idle : Phase::Closing);
    m_parser.reset();
    holdBody(0);
}

void Connection::reject(const Error& error) {
    m_thread.countRejection();
    m_request.keepAlive = false;
    answer(Response::problem(error));
    m_mayHaveUnreadInput = true;
}

void Connection::flush() {
    const std::size_t sentBefore = m_sent;
    while (m_sent < m_output.size()) {
        const ssize_t count =
            send(m_socket.get(), m_output.data() + m_sent, m_output.size() - m_sent, MSG_NOSIGNAL);
        if (count >= 0) {
            m_sent += count;
        } else if (errno == EAGAIN) {
            if (!std::exchange(m_watchesOutput, true)) m_thread.watchOutput(*this);
            if (m_sent > sentBefore) m_deadline = m_thread.now() + limits::sendTime;
            return;
        } else if (errno != EINTR) {
            close();
            return;
        }
    }
    if (sentBefore > 0) enter(m_phase); // its own deadline applies again
    m_sent = 0;
    clearAndTrim(m_output);
    if (m_timedBy != nullptr)
        std::exchange(m_timedBy, nullptr)->record(std::chrono::steady_clock::now() - m_readableAt);
}

void Connection::finish() {
    if (!m_mayHaveUnreadInput && !m_readable && m_input.empty()) {
        close();
        return;
    }
    shutdown(m_socket.get(), SHUT_WR);
    enter(Phase::Lingering);
}

void Connection::checkDeadline() {
    if (m_thread.now() < m_deadline) return;
    if (!m_output.empty() || (m_phase != Phase::Head && m_phase != Phase::Body)) {
        close();
        return;
    }
    const bool inHead = m_phase == Phase::Head;
    reject({ErrorKind::Timeout, "request_timeout",
            QString("The request's %1 did not arrive within %2 s.")
                .arg(inHead ? u"headers" : u"body",
                     QString::number((inHead ? limits::headerTime : limits::bodyTime).count()))});
    advance();
}

void Connection::hurry() {
    if ((m_phase == Phase::Idle && m_output.empty()) || m_phase == Phase::Lingering)
        m_deadline = std::min(m_deadline, m_thread.now() + lastCall);
}

void Connection::close() {
    if (m_phase == Phase::Closed) return;
    enter(Phase::Closed);
    holdBody(0);
    m_socket = Descriptor();
    m_thread.retire(*this);
}

} // namespace waypost::http
