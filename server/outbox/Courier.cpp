#include "server/outbox/Courier.h"

#include "server/base/Clock.h"
#include "server/outbox/Reach.h"

#include <QFile>

#include <curl/curl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <cstring>
#include <map>
#include <thread>

namespace waypost {
namespace {

constexpr qsizetype keptAnswerBytes = 1000;
constexpr std::size_t mostAnswerBytes = 1 << 20;

class Transfer {
public:
    Transfer(Courier::Parcel parcel, Courier::Done done, std::stop_token stop)
        : m_parcel(std::move(parcel)), m_done(std::move(done)), m_stop(std::move(stop)) {
        set(CURLOPT_URL, m_parcel.url.constData());
        set(CURLOPT_PROTOCOLS_STR, m_parcel.smtp != nullptr ? "smtp,smtps" : "http,https");
        set(CURLOPT_TIMEOUT_MS, static_cast<long>(m_parcel.timeout.count()));
        set(CURLOPT_NOSIGNAL, 1L);
        set(CURLOPT_QUICK_EXIT, 1L); // or a name server that hangs would hold up the whole thread
        set(CURLOPT_ERRORBUFFER, m_error.data());
        set(CURLOPT_WRITEFUNCTION, &Transfer::takeBody);
        set(CURLOPT_WRITEDATA, this);
        if (!m_parcel.caFile.isEmpty()) set(CURLOPT_CAINFO, QFile::encodeName(m_parcel.caFile).constData());
        if (m_parcel.smtp != nullptr)
            prepareMail(*m_parcel.smtp);
        else
            preparePost();
    }
    ~Transfer() = default;
    Q_DISABLE_COPY_MOVE(Transfer)

    [[nodiscard]] CURL* handle() const { return m_handle.get(); }

    void finish(CURLcode code) {
        const char* cause = m_error.front() != 0 ? m_error.data() : curl_easy_strerror(code);
        if (code != CURLE_OK) m_receipt.failure = QString::fromUtf8(cause);
        if (code == CURLE_ABORTED_BY_CALLBACK && !m_receipt.forbidden)
            m_receipt.failure = "The server stopped before the answer came";
        // Another of the name's addresses may have been allowed, and have failed for its own reason.
        if (m_reachedAny) m_receipt.forbidden.reset();
        if (m_parcel.smtp == nullptr) {
            long status = 0;
            curl_off_t retryAfter = 0;
            curl_easy_getinfo(handle(), CURLINFO_RESPONSE_CODE, &status);
            curl_easy_getinfo(handle(), CURLINFO_RETRY_AFTER, &retryAfter);
            m_receipt.status = static_cast<int>(status);
            m_receipt.retryAfter = std::chrono::seconds(std::clamp<curl_off_t>(retryAfter, 0, 1 << 30));
        } else if (code != CURLE_OK) {
            hangUp();
        }
        m_receipt.took = std::chrono::round<Duration>(m_stopwatch.elapsed());
        m_done(m_receipt);
    }

private:
    template <class Value> void set(CURLoption option, Value value) {
        curl_easy_setopt(handle(), option, value);
    }

    void addToList(const QByteArray& line) {
        m_list.reset(curl_slist_append(m_list.release(), line.constData()));
    }

    void preparePost() {
        for (const QByteArray& header :
             m_parcel.headers + QByteArrayList{"Content-Type: application/json", "Expect:"})
            addToList(header);
        set(CURLOPT_HTTPHEADER, m_list.get());
        set(CURLOPT_USERAGENT, "Waypost/" WAYPOST_VERSION);
        set(CURLOPT_POSTFIELDSIZE, static_cast<long>(m_parcel.body.size()));
        set(CURLOPT_POSTFIELDS, m_parcel.body.constData());
        set(CURLOPT_NOPROXY, m_parcel.guard != nullptr ? "*" : nullptr);
        if (m_parcel.guard == nullptr) return;
        set(CURLOPT_OPENSOCKETFUNCTION, &Transfer::openSocket);
        set(CURLOPT_OPENSOCKETDATA, this);
    }

    void prepareMail(const MailUrl& server) {
        constexpr std::array<long, 3> levels{CURLUSESSL_ALL, CURLUSESSL_TRY, CURLUSESSL_NONE};
        set(CURLOPT_USE_SSL, levels.at(static_cast<std::size_t>(server.startTls)));
        set(CURLOPT_NOPROXY, "*");
        if (!server.user.isEmpty()) {
            set(CURLOPT_USERNAME, server.user.constData());
            set(CURLOPT_PASSWORD, server.password.constData());
        }
        addToList('<' + m_parcel.to + '>');
        set(CURLOPT_MAIL_RCPT, m_list.get());
        set(CURLOPT_MAIL_FROM, QByteArray('<' + m_parcel.from + '>').constData());
        set(CURLOPT_UPLOAD, 1L);
        set(CURLOPT_READFUNCTION, &Transfer::giveMail);
        set(CURLOPT_READDATA, this);
        set(CURLOPT_HEADERFUNCTION, &Transfer::takeReply);
        set(CURLOPT_HEADERDATA, this);
        set(CURLOPT_NOPROGRESS, 0L);
        set(CURLOPT_XFERINFOFUNCTION, &Transfer::giveUpIfStopping);
        set(CURLOPT_XFERINFODATA, this);
        // Also bounds the wait for the reply to QUIT, during which libcurl does nothing else.
        set(CURLOPT_SERVER_RESPONSE_TIMEOUT,
            static_cast<long>(std::chrono::ceil<std::chrono::seconds>(m_parcel.timeout).count()));
    }

    // libcurl keeps a connection whose verdict is overdue, and would take that for the next mail's reply.
    void hangUp() const {
        curl_socket_t kept = CURL_SOCKET_BAD;
        curl_easy_getinfo(handle(), CURLINFO_ACTIVESOCKET, &kept);
        if (kept != CURL_SOCKET_BAD) shutdown(kept, SHUT_RDWR);
    }

    // libcurl asks each second, even while it blocks.
    static int giveUpIfStopping(void* self, curl_off_t /*toReceive*/, curl_off_t /*received*/,
                                curl_off_t /*toSend*/, curl_off_t /*sent*/) {
        return static_cast<Transfer*>(self)->m_stop.stop_requested() ? 1 : 0;
    }

    bool admits(const Address& address) {
        const bool allowed = mayReach(address, *m_parcel.guard);
        if (!allowed) m_receipt.forbidden = address;
        m_reachedAny = m_reachedAny || allowed;
        return allowed;
    }

    // After the name has been resolved, so that no trick of DNS or of spelling gets past it.
    static curl_socket_t openSocket(void* self, curlsocktype /*purpose*/, curl_sockaddr* target) {
        sockaddr_storage peer{};
        std::memcpy(&peer, &target->addr, std::min<std::size_t>(target->addrlen, sizeof peer));
        if (!static_cast<Transfer*>(self)->admits(Address::of(peer))) return CURL_SOCKET_BAD;
        return socket(target->family, target->socktype | SOCK_CLOEXEC, target->protocol);
    }

    static std::size_t takeBody(const char* bytes, std::size_t /*one*/, std::size_t count, void* context) {
        auto& self = *static_cast<Transfer*>(context);
        QByteArray& text = self.m_receipt.text;
        text.append(bytes, std::min<qsizetype>(count, keptAnswerBytes - text.size()));
        self.m_received += count;
        return self.m_received > mostAnswerBytes ? 0 : count;
    }

    static std::size_t takeReply(const char* bytes, std::size_t /*one*/, std::size_t count, void* context) {
        constexpr int goodbye = 221;
        Courier::Receipt& receipt = static_cast<Transfer*>(context)->m_receipt;
        const QByteArray line(bytes, std::min<qsizetype>(count, keptAnswerBytes));
        if (const int status = line.left(3).toInt(); status != goodbye) {
            const bool continues = receipt.status == status && status >= 400;
            receipt.text = (continues ? receipt.text + line.mid(4) : line).left(keptAnswerBytes);
            receipt.status = status;
        }
        return count;
    }

    static std::size_t giveMail(char* bytes, std::size_t /*one*/, std::size_t room, void* context) {
        QByteArray& rest = static_cast<Transfer*>(context)->m_parcel.body;
        const qsizetype count = std::min<qsizetype>(room, rest.size());
        std::copy_n(rest.constData(), count, bytes);
        rest.remove(0, count);
        return count;
    }

    Courier::Parcel m_parcel;
    Courier::Done m_done;
    std::stop_token m_stop;
    Courier::Receipt m_receipt;
    Stopwatch m_stopwatch;
    std::size_t m_received = 0;
    bool m_reachedAny = false;
    std::array<char, CURL_ERROR_SIZE> m_error{};
    std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> m_list{nullptr, curl_slist_free_all};
    std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> m_handle{curl_easy_init(), curl_easy_cleanup};
};

} // namespace

struct Courier::Loop {
    std::mutex mutex;
    std::vector<std::pair<Parcel, Done>> arrived;
    std::atomic<int> unfinished = 0;
    std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> multi{curl_multi_init(), curl_multi_cleanup};
    std::map<CURL*, std::unique_ptr<Transfer>> running;
    std::jthread thread{[this](const std::stop_token& stop) { run(stop); }};

    void add(Parcel parcel, Done done) {
        ++unfinished;
        const std::scoped_lock lock(mutex);
        arrived.emplace_back(std::move(parcel), std::move(done));
        if (arrived.size() == 1) curl_multi_wakeup(multi.get());
    }

    void run(const std::stop_token& stop) {
        pthread_setname_np(pthread_self(), "courier");
        // Nobody is waiting for a notice, so on a busy machine redirects and creates go first.
        setpriority(PRIO_PROCESS, gettid(), 10);
        curl_multi_setopt(multi.get(), CURLMOPT_MAXCONNECTS, 64L);
        const std::stop_callback wake(stop, [this] { curl_multi_wakeup(multi.get()); });
        while (!stop.stop_requested()) {
            admit(stop);
            int count = 0;
            curl_multi_perform(multi.get(), &count);
            while (const CURLMsg* news = curl_multi_info_read(multi.get(), &count))
                finish(news->easy_handle, news->data.result);
            curl_multi_poll(multi.get(), nullptr, 0, 60'000, nullptr);
        }
        admit(stop);
        while (!running.empty()) finish(running.begin()->first, CURLE_ABORTED_BY_CALLBACK);
    }

    void admit(const std::stop_token& stop) {
        const std::scoped_lock lock(mutex);
        for (auto& [parcel, done] : std::exchange(arrived, {})) {
            auto transfer = std::make_unique<Transfer>(std::move(parcel), std::move(done), stop);
            CURL* handle = transfer->handle();
            running[handle] = std::move(transfer);
            curl_multi_add_handle(multi.get(), handle);
        }
    }

    void finish(CURL* handle, CURLcode code) {
        const auto entry = running.extract(handle);
        --unfinished;
        entry.mapped()->finish(code);
        curl_multi_remove_handle(multi.get(), handle);
    }
};

Courier::Courier() = default;

Courier::~Courier() = default;

void Courier::send(Parcel parcel, Done done) {
    const std::scoped_lock lock(m_mutex);
    if (m_loops.empty()) curl_global_init(CURL_GLOBAL_DEFAULT);
    const auto free = std::ranges::find_if(
        m_loops, [&](const auto& loop) { return parcel.smtp == nullptr || loop->unfinished == 0; });
    Loop& loop = free != m_loops.end() ? **free : *m_loops.emplace_back(std::make_unique<Loop>());
    loop.add(std::move(parcel), std::move(done));
}

void Courier::stop() {
    for (const auto& loop : m_loops) loop->thread.request_stop();
    m_loops.clear();
}

} // namespace waypost
