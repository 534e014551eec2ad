#include "server/api/Json.h"
#include "tests/support/Answers.h"
#include "tests/support/Fixtures.h"
#include "tests/support/TestServer.h"

#include <QTest>

#include <deque>

using namespace waypost::test;
using namespace std::chrono_literals;

namespace {

constexpr qsizetype kibibyte = 1024;
constexpr qsizetype mebibyte = 1024 * kibibyte;

const QByteArray newLink = waypost::api::serialise({{"long_url", "https://example.org/new"}});

// `headers` are whole lines, sent as they are.
QByteArray postHead(const QByteArray& headers, const QByteArray& path = "/api/v1/urls",
                    const QByteArray& key = Api::adminKey) {
    return "POST " + path + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + key + "\r\n" +
           headers + "\r\n";
}

QByteArray lengthOf(qsizetype size) {
    return "Content-Length: " + QByteArray::number(size) + "\r\n";
}

QByteArray chunk(const QByteArray& bytes) {
    return QByteArray::number(bytes.size(), 16) + "\r\n" + bytes + "\r\n";
}

QByteArray withLineOf(qsizetype size) {
    return QByteArray("GET /a?").leftJustified(size - 9, 'x') + " HTTP/1.1\r\nHost: localhost\r\n\r\n";
}

QByteArray withHeadersOf(qsizetype size) {
    return "GET /a HTTP/1.1\r\n" + QByteArray("Host: localhost\r\nCookie: ").leftJustified(size - 2, 'x') +
           "\r\n\r\n";
}

void addRequestColumns() {
    QTest::addColumn<QByteArray>("request");
    QTest::addColumn<QString>("expected");
}

void addRequest(const char* name, const QByteArray& request, const char* expected) {
    QTest::newRow(name) << request << expected;
}

} // namespace

// One server takes all of this, and must still answer after each test.
class HttpTest : public QObject {
    Q_OBJECT

    TestServer m_server;

    bool stillAnswers(HttpConnection& connection) {
        return landing(connection.request("GET", "/a")) == "302 https://example.org/a";
    }

private slots:
    void initTestCase() { m_server.shorten("https://example.org/a", {{"custom_alias", "a"}}); }
    void cleanup() { QCOMPARE(m_server.visit("a").status, 302); }

    void headHasNoBody_data() {
        textTable({"target"}, {{"a redirect", "/a"},
                               {"a page", "/unknown"},
                               {"a route", "/api/v1/openapi.json"},
                               {"a problem", "/api/v1/urls"}});
    }
    void headHasNoBody() {
        QFETCH(QString, target);
        HttpConnection connection(m_server.port());
        const Reply head = connection.request("HEAD", target.toUtf8());
        const Reply get = connection.request("GET", target.toUtf8());
        QCOMPARE(head.status, get.status);
        QCOMPARE(head.headers["content-length"], QByteArray::number(get.body.size()));
        QVERIFY(stillAnswers(connection));
    }

    void keepsTheConnection_data() {
        addRequestColumns();
        const QByteArray chunked = "Transfer-Encoding: chunked\r\n";
        const QByteArray batch = R"({"items": [)" + newLink + "]}";
        addRequest("HTTP/1.0 that asks to", "GET /a HTTP/1.0\r\nConnection: keep-alive\r\n\r\n", "302");
        addRequest("a proxy's absolute form", requestBytes("GET", "http://localhost/a"), "302");
        addRequest("an empty line first", "\r\n" + requestBytes("GET", "/a"), "302");
        addRequest("a GET with a body", requestBytes("GET", "/a", {}, "GET /x HTTP/1.1\r\n\r\n"), "302");
        addRequest("an upgrade is ignored",
                   requestBytes("GET", "/healthz", {{"Connection", "Upgrade"}, {"Upgrade", "websocket"}}),
                   "200");
        addRequest("an unknown method", requestBytes("BREW", "/a"), "405 method_not_allowed");
        addRequest("chunks", postHead(chunked) + chunk(newLink.left(9)) + chunk(newLink.mid(9)) + chunk(""),
                   "201");
        addRequest("chunk extensions and trailers",
                   postHead(chunked) + "1;x=y\r\n \r\n" + chunk(newLink) + "0\r\nX-Sum: 1\r\n\r\n", "201");
        addRequest("a request line of 16 KiB", withLineOf(16 * kibibyte), "302");
        addRequest("headers of 32 KiB", withHeadersOf(32 * kibibyte), "302");
        addRequest("a body of 1 MiB", postHead(lengthOf(mebibyte)) + newLink.leftJustified(mebibyte), "201");
        addRequest("a batch of 16 MiB",
                   postHead(lengthOf(16 * mebibyte), "/api/v1/urls/batch") +
                       batch.leftJustified(16 * mebibyte),
                   "200");
    }
    void keepsTheConnection() {
        QFETCH(QByteArray, request);
        HttpConnection connection(m_server.port());
        connection.send(request);
        QTEST(outcome(connection.receive()), "expected");
        QVERIFY(stillAnswers(connection));
    }

    void closesTheConnection_data() {
        addRequestColumns();
        const Headers close{{"Connection", "close"}};
        addRequest("Connection: close at the gate", requestBytes("GET", "/a", close), "302");
        addRequest("Connection: close at a route", requestBytes("GET", "/healthz", close), "200");
        addRequest("HTTP/1.0 at the gate", "GET /a HTTP/1.0\r\n\r\n", "302");
        addRequest("HTTP/1.0 at a route", "GET /healthz HTTP/1.0\r\n\r\n", "200");

        // No body follows these heads, so an answer shows that none was waited for.
        const char* tooLarge = "413 body_too_large";
        const QByteArray batch = "/api/v1/urls/batch";
        const QByteArray chunked = "Transfer-Encoding: chunked\r\n";
        addRequest("a longer request line", withLineOf((16 * kibibyte) + 1), "414 request_line_too_long");
        addRequest("larger headers", withHeadersOf((32 * kibibyte) + 1), "431 headers_too_large");
        addRequest("many small headers", postHead(QByteArray("A: b\r\n").repeated(6000)),
                   "431 headers_too_large");
        addRequest("a larger body", postHead(lengthOf(mebibyte + 1)), tooLarge);
        addRequest("a larger batch", postHead(lengthOf((16 * mebibyte) + 1), batch), tooLarge);
        addRequest("a large batch with a wrong key", postHead(lengthOf(mebibyte + 1), batch, "wrong"),
                   tooLarge);
        addRequest("100-continue for too much", postHead(lengthOf(2 * mebibyte) + "Expect: 100-continue\r\n"),
                   tooLarge);
        addRequest("too much, sent anyway", postHead(lengthOf(4 * mebibyte)) + QByteArray(4 * mebibyte, ' '),
                   tooLarge);
        addRequest("chunks that add up to too much",
                   postHead(chunked) + chunk(QByteArray(kibibyte, ' ')).repeated(1025), tooLarge);
        addRequest("another expectation", postHead(lengthOf(2) + "Expect: miracles\r\n"),
                   "417 expectation_failed");

        const char* malformed = "400 malformed_request";
        addRequest("not HTTP", "hello\r\n\r\n", malformed);
        addRequest("HTTP/2's preface", "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", malformed);
        addRequest("a space in the target", requestBytes("GET", "/a b"), malformed);
        addRequest("no Host", "GET /a HTTP/1.1\r\n\r\n", malformed);
        addRequest("two Hosts", postHead("Host: other\r\n"), malformed);
        addRequest("a header without a colon", postHead("Broken\r\n"), malformed);
        addRequest("a space before the colon", postHead("Content-Length : 2\r\n") + "{}", malformed);
        addRequest("a bare line feed", postHead("A: b\nContent-Length: 2\r\n") + "{}", malformed);
        addRequest("a negative length", postHead(lengthOf(-1)), malformed);
        addRequest("a length beyond 64 bits", postHead("Content-Length: 99999999999999999999\r\n"),
                   malformed);
        addRequest("two lengths", postHead(lengthOf(2) + lengthOf(3)) + "{} ", malformed);
        addRequest("a length, then chunks", postHead(lengthOf(5) + chunked) + chunk(""), malformed);
        addRequest("chunks, then a length", postHead(chunked + lengthOf(5)) + chunk(""), malformed);
        addRequest("another encoding", postHead("Transfer-Encoding: gzip\r\n"), malformed);
        addRequest("chunks in HTTP/1.0", "POST /a HTTP/1.0\r\n" + chunked + "\r\n" + chunk(""), malformed);
        addRequest("a bad chunk size", postHead(chunked) + "zz\r\n{}\r\n" + chunk(""), malformed);
        addRequest("a chunk longer than it said", postHead(chunked) + "1\r\n{}\r\n" + chunk(""), malformed);
    }
    void closesTheConnection() {
        QFETCH(QByteArray, request);
        HttpConnection connection(m_server.port());
        connection.send(request + requestBytes("GET", "/a")); // which must go unanswered
        const Reply reply = connection.receive();
        QTEST(outcome(reply), "expected");
        QCOMPARE(reply.headers["connection"], "close");
        QVERIFY(connection.closes());
    }

    void aLineThatNeverEndsIsRefused() {
        HttpConnection connection(m_server.port());
        connection.send("GET /" + QByteArray(17 * kibibyte, 'a'));
        QCOMPARE(connection.receive().status, 414);
    }

    void pipelinedRequestsAreAnsweredInOrder() {
        constexpr int rounds = 100;
        const QByteArray round = postHead(lengthOf(newLink.size())) + newLink + requestBytes("GET", "/a") +
                                 requestBytes("GET", "/unknown") + requestBytes("GET", "/healthz");
        HttpConnection connection(m_server.port());
        connection.send(round.repeated(rounds));
        connection.finishSending();
        for (int i = 0; i < rounds; ++i)
            for (const int status : {201, 302, 404, 200}) QCOMPARE(connection.receive().status, status);
        QVERIFY(connection.closes());
    }

    void aSlowReaderGetsEveryAnswerWhole() {
        constexpr int count = 800; // far more than the sockets' buffers hold
        const QByteArray expected = m_server.visit("api/v1/openapi.json").body;
        HttpConnection connection(m_server.port());
        connection.send(requestBytes("GET", "/api/v1/openapi.json").repeated(count));
        QCOMPARE(m_server.visit("a").status, 302);
        for (int i = 0; i < count; ++i) QVERIFY(connection.receive().body == expected);
    }

    void aRequestMayBeSplitAnywhere() {
        const QByteArray request = postHead("Transfer-Encoding: chunked\r\n") + chunk(newLink) + chunk("");
        HttpConnection connection(m_server.port());
        for (qsizetype split = 1; split < request.size(); ++split) {
            // Once the first answer is here, the server has read the piece that came with it.
            connection.send(requestBytes("GET", "/a") + request.left(split));
            QCOMPARE(connection.receive().status, 302);
            connection.send(request.mid(split));
            QCOMPARE(outcome(connection.receive()), "201");
        }
    }

    void continueComesBeforeTheBody() {
        HttpConnection connection(m_server.port());
        connection.send(postHead(lengthOf(newLink.size()) + "Expect: 100-continue\r\n"));
        QCOMPARE(connection.receive().status, 100);
        connection.send(newLink);
        QCOMPARE(connection.receive().status, 201);
    }

    void deadlines_data() {
        QTest::addColumn<QByteArray>("opening"); // its answer shows that the wait has begun
        QTest::addColumn<QByteArray>("rest");
        QTest::addColumn<int>("seconds");
        QTest::addColumn<bool>("answered");
        const QByteArray visit = requestBytes("GET", "/a");
        QTest::newRow("10 s for the headers") << visit + visit.left(20) << visit.mid(20) << 10 << true;
        QTest::newRow("30 s for the body")
            << postHead(lengthOf(newLink.size()) + "Expect: 100-continue\r\n") << newLink << 30 << true;
        QTest::newRow("75 s idle") << visit << visit << 75 << false;
        QTest::newRow("a spare line break begins no request") << visit + "\r\n" << visit << 75 << false;
    }
    void deadlines() {
        QFETCH(QByteArray, opening);
        QFETCH(QByteArray, rest);
        QFETCH(int, seconds);
        QFETCH(bool, answered);
        constexpr auto headStart = 8s;
        const auto open = [&](HttpConnection& connection) {
            return connection.send(opening) && connection.receive().status != 0;
        };
        HttpConnection late(m_server.port());
        QVERIFY(open(late));
        m_server.clock().advance(headStart);
        HttpConnection inTime(m_server.port());
        QVERIFY(open(inTime));
        m_server.clock().advance(std::chrono::seconds(seconds) - headStart);

        if (answered) QCOMPARE(outcome(late.receive()), "408 request_timeout");
        QVERIFY(late.closes());
        inTime.send(rest);
        const int status = inTime.receive().status;
        QVERIFY(status == 302 || status == 201);
    }

    void unfinishedUploadsShareABudget() {
        // The private port has one thread, so every connection draws on the same budget.
        const auto port = static_cast<quint16>(m_server.localAccess().url.section(u':', -1).toInt());
        const QByteArray upload =
            postHead(lengthOf(16 * mebibyte), "/api/v1/urls/batch") + QByteArray(15 * mebibyte, ' ');
        std::deque<HttpConnection> uploads;
        for (int i = 0; i < 7; ++i) uploads.emplace_back(port).send(upload);
        QCOMPARE(outcome(uploads.back().receive()), "503 too_many_uploads");
        HttpConnection small(port);
        small.send(postHead(lengthOf(newLink.size())) + newLink);
        QCOMPARE(small.receive().status, 201);
    }

    void clientsThatHangUpLeaveNothingBehind() {
        const QByteArray create = postHead(lengthOf(newLink.size())) + newLink;
        for (int i = 0; i < 100; ++i)
            for (const QByteArray& request : QByteArrayList{
                     create, create.chopped(5), create.left(20), requestBytes("GET", "/a").repeated(50),
                     requestBytes("GET", "/cold" + QByteArray::number(i)),
                     postHead(lengthOf(2 * mebibyte), "/api/v1/urls/batch")})
                QVERIFY(HttpConnection(m_server.port()).send(request));
        // Not QTRY_COMPARE, which asks once more, and may then count its own last connection.
        QVERIFY(
            QTest::qWaitFor([this] { return metricValue(m_server, "waypost_connections") == 1; }, 30'000));
    }
};

QTEST_GUILESS_MAIN(HttpTest)
#include "HttpTest.moc"
