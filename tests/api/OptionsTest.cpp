#include "tests/support/Fixtures.h"
#include "tests/support/Fleet.h"
#include "tests/support/Links.h"
#include "tests/support/TestServer.h"

#include <QImage>
#include <QPainter>
#include <QSvgRenderer>
#include <QTest>

using namespace waypost::test;

namespace {

// What zbar reads from a PNG, or from an SVG that Qt has drawn.
QByteArray scanned(const Reply& picture) {
    const QTemporaryDir folder;
    const QString file = folder.filePath("code.png");
    if (picture.headers["content-type"] == "image/png") {
        writeFile(file, picture.body);
    } else if (picture.headers["content-type"] == "image/svg+xml") {
        QSvgRenderer svg(picture.body);
        QImage image(svg.defaultSize(), QImage::Format_RGB32);
        image.fill(Qt::black);
        QPainter painter(&image);
        svg.render(&painter);
        painter.end();
        image.save(file);
    }
    return runTool("zbarimg", {"--quiet", "--raw", "--nodbus", file}).output.trimmed();
}

} // namespace

// Forwarded queries, the preview page, QR codes, short domains and blocked hosts.
class OptionsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<TestServer> m_server;

    [[nodiscard]] QString send(const QByteArray& method, const QByteArray& path,
                               const QString& body = "{}") const {
        return outcome(m_server->call(method, path, jsonObject(body)));
    }

    [[nodiscard]] QString landingAt(const QByteArray& host, const QByteArray& code) const {
        return landing(m_server->visit(code, {{"Host", host}}));
    }

private slots:
    void init() { m_server = std::make_unique<TestServer>(QStringList{"base_url=https://short.example"}); }

    void forwardsTheQuery_data() {
        textTable({"destination", "visit", "expected"},
                  {{"none to forward", "p?b=2", "a", "p?b=2"},
                   {"an empty one", "p", "a?", "p"},
                   {"the only one", "p", "a?x=1", "p?x=1"},
                   {"after the destination's own, untouched", "p?z=%7e&b=a+b&b", "a?b=%2f&a=[1]",
                    "p?z=%7e&b=a+b&b&b=%2f&a=[1]"},
                   {"before the fragment", "p#top?not", "a?x=1", "p?x=1#top?not"},
                   {"no second separator", "p?", "a?x=1", "p?x=1"},
                   {"a line break stays encoded", "p", "a?x=%0d%0aSet-Cookie:a", "p?x=%0d%0aSet-Cookie:a"}});
    }
    void forwardsTheQuery() {
        QFETCH(QString, destination);
        QFETCH(QString, visit);
        QFETCH(QString, expected);
        m_server->shorten(page(destination), {{"custom_alias", "a"}, {"forward_query", true}});
        QCOMPARE(landing(m_server->visit(visit.toUtf8())), redirectTo(expected));
        QCOMPARE(emptyLocalCaches(*m_server), "200 confirmed");
        QCOMPARE(landing(m_server->visit(visit.toUtf8())), redirectTo(expected));
        QCOMPARE(send("PATCH", "/urls/a", "{'max_clicks': 9}"), "200");
        QCOMPARE(landing(submit(*m_server, visit.toUtf8())), "303 " + page(expected));
        QCOMPARE(send("PATCH", "/urls/a", "{'max_clicks': null, 'forward_query': false}"), "200");
        QCOMPARE(landing(m_server->visit(visit.toUtf8())), redirectTo(destination));
    }

    void aPlusShowsTheDestinationAsText() {
        m_server->shorten(page("?q=<b>&{{heading}}"), {{"custom_alias", "a"}});
        const Reply preview = m_server->visit("a+");
        QCOMPARE(landing(preview), "200");
        QVERIFY(preview.body.contains("example.org/?q=&lt;b&gt;&amp;{{heading}}"));
        QCOMPARE(preview.headers["cache-control"] + ' ' + preview.headers["x-robots-tag"],
                 "no-store noindex");
        QCOMPARE(landing(m_server->visit("none+")), "404");
        QCOMPARE(revoke(*m_server, "a"), "200 confirmed");
        QCOMPARE(landing(m_server->visit("a+")), "410");
        QCOMPARE(m_server->visit("a+").body, m_server->visit("a").body);
    }

    void qrCodesDecode() {
        QCOMPARE(send("POST", "/domains", "{'host': 'go.example'}"), "201");
        addAlias(*m_server, "sale");
        addAlias(*m_server, "caf\u00e9", {{"domain", "go.example"}});
        const auto picture = [&](const QByteArray& path) { return m_server->call("GET", "/urls/" + path); };
        for (const QByteArray& format : QByteArrayList{"svg", "png"}) {
            QVERIFY(picture("sale/qr?format=" + format).headers["content-type"].contains(format));
            QCOMPARE(scanned(picture("sale/qr?format=" + format)), "https://short.example/sale");
            QCOMPARE(scanned(picture("caf%C3%A9/qr?domain=go.example&size=200&format=" + format)),
                     "https://go.example/caf%C3%A9");
        }
        const int width = QImage::fromData(picture("sale/qr?format=png&size=1000").body).width();
        QVERIFY(width >= 1000 && width < 1050);
        QCOMPARE(outcome(picture("sale/qr?size=100000")), "400 invalid_parameter size");
        QCOMPARE(outcome(picture("none/qr")), "404 link_not_found");
    }

    void eachDomainHasItsOwnCodes() {
        QCOMPARE(send("POST", "/domains", "{'host': 'Go.Example'}"), "201");
        addAlias(*m_server, "sale");
        QCOMPARE(landingAt("go.example", "sale"), "404");
        const Reply made = m_server->call(
            "POST", "/urls", {{"long_url", page("go")}, {"custom_alias", "sale"}, {"domain", "go.example"}});
        QCOMPARE(valuesOf(made, "short_url domain"), "https://go.example/sale go.example");
        for (const char* host : {"go.example", "GO.example:8080", "go.example."})
            QCOMPARE(landingAt(host, "sale"), redirectTo("go"));
        for (const char* host : {"short.example", "unknown.example", "www.go.example", "[::1]:8080"})
            QCOMPARE(landingAt(host, "sale"), redirectTo("sale"));
        COMPARE_SOON(eachItem(m_server->call("GET", "/urls"), "domain clicks"), "go.example 3 null 4");
        QCOMPARE(eachItem(m_server->call("GET", "/urls?domain=short.example"), "long_url"), page("sale"));
        QCOMPARE(eachItem(m_server->call("GET", "/urls?domain=go.example"), "long_url"), page("go"));

        m_server->stop();
        m_server->start();
        QCOMPARE(landingAt("go.example", "sale"), redirectTo("go"));
        QCOMPARE(revoke(*m_server, "sale?domain=go.example"), "200 confirmed");
        QCOMPARE(landingAt("go.example", "sale"), "410");
        QCOMPARE(landingAt("short.example", "sale"), redirectTo("sale"));
        QCOMPARE(send("DELETE", "/domains/go.example"), "409 domain_has_links");
    }

    void aDomainHasTargetsForItsRootAndUnknownCodes() {
        QCOMPARE(send("POST", "/domains",
                      "{'host': 'go.example', 'root_url': 'https://example.org/home', "
                      "'not_found_url': 'https://example.org/lost'}"),
                 "201");
        addAlias(*m_server, "gone", {{"domain", "go.example"}});
        QCOMPARE(revoke(*m_server, "gone?domain=go.example"), "200 confirmed");
        QCOMPARE(landingAt("go.example", ""), redirectTo("home"));
        for (const char* code : {"none", "none", "a/deep/path"})
            QCOMPARE(landingAt("go.example", code), redirectTo("lost"));
        QCOMPARE(landingAt("go.example", "gone"), "410");
        QCOMPARE(landingAt("short.example", "") + landingAt("short.example", "none"), "404404");

        QCOMPARE(send("PATCH", "/domains/go.example", "{'not_found_url': null}"), "200");
        QCOMPARE(send("PATCH", "/domains/short.example", "{'root_url': 'https://example.org/main'}"), "200");
        QCOMPARE(landingAt("go.example", "none"), "404");
        QCOMPARE(landingAt("unknown.example", ""), redirectTo("main"));
        QCOMPARE(eachItem(m_server->call("GET", "/domains"), "host is_default root_url"),
                 "short.example true " + page("main") + " go.example false " + page("home"));
    }

    void domainsAreChecked() {
        QCOMPARE(send("POST", "/domains", "{'host': 'go.example'}"), "201");
        for (const QString& host : QStringList{"go.example", "short.example"})
            QCOMPARE(send("POST", "/domains", "{'host': '" + host + "'}"), "409 domain_exists host");
        for (const QString& host : QStringList{"", "192.0.2.1", "two words"})
            QCOMPARE(send("POST", "/domains", "{'host': '" + host + "'}"), "400 invalid_host host");
        QCOMPARE(send("PATCH", "/domains/go.example", "{'root_url': 'https://go.example/'}"),
                 "400 own_short_link root_url");
        QCOMPARE(send("PATCH", "/domains/go.example", "{'not_found_url': 'https://go.example/lost'}"),
                 "400 own_short_link not_found_url");
        QCOMPARE(send("POST", "/urls", "{'long_url': 'https://go.example/abc'}"),
                 "400 own_short_link long_url");
        QCOMPARE(send("DELETE", "/domains/short.example"), "409 default_domain");
        QCOMPARE(send("DELETE", "/domains/go.example"), "200");
        QCOMPARE(send("POST", "/urls", "{'long_url': 'https://example.org/', 'domain': 'go.example'}"),
                 "400 unknown_domain domain");
        QCOMPARE(eachItem(m_server->call("GET", "/audit"), "action target"),
                 "domain.removed go.example domain.created go.example");
    }

    void aBlockedHostGetsNoNewLinksAndItsOldOnesAreFound() {
        const QStringList blocked{"https://bad.example/", "http://www.BAD.example:81/x",
                                  "https://bad.example./"};
        const QStringList spared{"https://notbad.example/", "https://bad.example.org/", page("bad.example")};
        int count = 0;
        for (const QString& url : blocked + spared)
            m_server->shorten(url, {{"custom_alias", "n" + QString::number(++count)}});
        QCOMPARE(send("POST", "/blocked-hosts", "{'host': 'https://Bad.example/page'}"), "201");
        QCOMPARE(eachItem(m_server->call("GET", "/blocked-hosts"), "host"), "bad.example");
        for (const QString& url : blocked) {
            const QString link = "{'long_url': '" + url + "'}";
            QCOMPARE(send("POST", "/urls", link), "400 host_blocked long_url");
            QCOMPARE(send("PATCH", "/urls/n4", link), "400 host_blocked long_url");
            QCOMPARE(eachItem(importItems(*m_server, {jsonObject(link)}), "error.code"), "host_blocked");
        }
        for (const QString& url : spared)
            QCOMPARE(send("POST", "/urls", "{'long_url': '" + url + "'}"), "201");

        QCOMPARE(m_server->visit("n1").status, 302);
        QCOMPARE(eachItem(m_server->call("GET", "/urls?host=bad.example"), "short_code"), "n3 n2 n1");
        QCOMPARE(send("POST", "/urls/bulk", "{'links': ['n1', 'n2', 'n3'], 'action': 'revoke'}"), "200");
        QCOMPARE(m_server->visit("n1").status, 410);
        m_server->stop();
        m_server->start();
        QCOMPARE(send("POST", "/urls/n1/restore"), "400 host_blocked");
        QCOMPARE(send("DELETE", "/blocked-hosts/bad.example"), "200");
        QCOMPARE(send("DELETE", "/blocked-hosts/bad.example"), "404 host_not_blocked");
        QCOMPARE(send("POST", "/urls/n1/restore"), "200");
    }
};

QTEST_GUILESS_MAIN(OptionsTest)
#include "OptionsTest.moc"
