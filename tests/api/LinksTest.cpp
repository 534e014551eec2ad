#include "tests/support/Answers.h"
#include "tests/support/Fixtures.h"
#include "tests/support/TestServer.h"

#include <QTest>

using namespace waypost;
using namespace waypost::test;
using namespace std::chrono_literals;

class LinksTest : public QObject {
    Q_OBJECT

    std::optional<TestServer> m_server;

    Reply edit(const QJsonObject& fields, const Headers& headers = {}) {
        return m_server->call("PATCH", "/urls/docs", fields, headers);
    }

    QString history(const QString& field) {
        return eachItem(m_server->call("GET", "/urls/docs/history"), field);
    }

private slots:
    void init() {
        m_server.emplace(QStringList{"base_url=https://go.example"});
        m_server->shorten("https://example.org/manual", {{"custom_alias", "docs"}, {"title", "Große Hilfe"}});
    }

    void list_data() {
        textTable({"query", "expected"},
                  {{"newest first", "", "gone sale recipe docs"},
                   {"a limit", "limit=2", "gone sale"},
                   {"part of a code", "q=ECIP", "recipe"},
                   {"part of a title, in any case", "q=GROSSE+hilfe", "docs"},
                   {"part of a destination", "q=Manual", "docs"},
                   {"a destination as it was typed", "q=cr%C3%A8me", "recipe"},
                   {"with its host as typed", "q=https://b%C3%BCcher.example/cr%C3%A8me", "recipe"},
                   {"a whole short URL", "q=https://go.example/sale", "sale"},
                   {"a percent sign is no wildcard", "q=5%25f", ""},
                   {"nor an underscore", "q=d_cs", ""},
                   {"but they are found", "q=50%25_off", "sale"},
                   {"a quote is only text", "q=%27+OR+1%3D1+--", ""},
                   {"active", "status=active", "recipe docs"},
                   {"expired", "status=expired", "sale"},
                   {"revoked", "status=revoked", "gone"},
                   {"filters add up", "status=active&q=example.org&owner=1", "docs"},
                   {"another owner", "owner=2", ""},
                   {"no such status", "status=lost", "400 invalid_parameter status"},
                   {"too small a limit", "limit=0", "400 invalid_parameter limit"},
                   {"too large a limit", "limit=1001", "400 invalid_parameter limit"},
                   {"a made-up cursor", "cursor=page2", "400 invalid_cursor cursor"},
                   {"a null in the search", "q=a%00", "400 invalid_parameter q"},
                   {"a parameter twice", "q=a&q=b", "400 invalid_parameter q"},
                   {"an unknown parameter", "offset=2", "400 unknown_parameter offset"}});
    }
    void list() {
        QFETCH(QString, query);
        m_server->shorten("https://bücher.example/crème", {{"custom_alias", "recipe"}});
        m_server->shorten(
            "https://example.org/50%_off",
            {{"custom_alias", "sale"}, {"expiry_date", formatTime(m_server->clock().now() + 1h)}});
        m_server->shorten("https://example.org/", {{"custom_alias", "gone"}});
        m_server->call("DELETE", "/urls/gone");
        m_server->clock().advance(2h);
        QTEST(eachItem(m_server->call("GET", "/urls?" + query.toUtf8()), "short_code"), "expected");
    }

    // A batch's links share one creation time, which a cursor must still tell apart.
    void pagesSkipAndRepeatNothingWhileLinksArrive() {
        QJsonArray items;
        QStringList expected{"docs"};
        for (int i = 0; i < 29; ++i) {
            expected.prepend("n" + QString::number(i));
            items.append(
                QJsonObject{{"long_url", "https://example.org/"}, {"custom_alias", expected.first()}});
        }
        m_server->call("POST", "/urls/batch", {{"items", items}});

        QStringList pages;
        QByteArray cursor;
        do {
            const Reply page = m_server->call("GET", "/urls?limit=10&cursor=" + cursor);
            pages << eachItem(page, "short_code");
            cursor = page["next_cursor"].toString().toUtf8();
            m_server->shorten("https://example.org/newer");
        } while (!cursor.isEmpty() && pages.size() < 10);
        QCOMPARE(pages.join(u' '), expected.join(u' '));
        QCOMPARE(pages.size(), 3);
    }

    void showFindsAnAliasInAnyCase() {
        const Reply reply = m_server->call("GET", "/urls/DOCS");
        QCOMPARE(valuesOf(reply, "short_code title"), "docs Große Hilfe");
        QCOMPARE(reply.headers["etag"], R"("1")");
    }

    void aLinkMayBeCalledBatch() {
        m_server->shorten("https://example.org/", {{"custom_alias", "batch"}});
        QCOMPARE(outcome(m_server->call("GET", "/urls/batch")), "200");
        QCOMPARE(outcome(m_server->call("DELETE", "/urls/batch")), "200");
    }

    void anUnknownCodeIs404OnEveryRoute() {
        for (const QByteArray& request :
             QByteArrayList{"GET /urls/x", "GET /urls/a%20b", "PATCH /urls/x", "DELETE /urls/x",
                            "POST /urls/x/restore", "GET /urls/x/history"}) {
            const QByteArrayList words = request.split(' ');
            QCOMPARE(outcome(m_server->call(words[0], words[1])), "404 link_not_found");
        }
    }

    void anEditChangesOnlyWhatIsGiven() {
        const QString fields =
            "long_url title expires_at redirect_status version confirmed unconfirmed_nodes";
        QCOMPARE(valuesOf(edit({{"expiry_date", "2131-01-01"}, {"redirect_status", 308}}), fields),
                 "https://example.org/manual Große Hilfe 2131-01-01T00:00:00Z 308 2 true []");
        QCOMPARE(valuesOf(edit({{"long_url", "https://example.org/new"}}), fields),
                 "https://example.org/new Große Hilfe 2131-01-01T00:00:00Z 308 3 true []");
        QCOMPARE(landing(m_server->visit("docs")), "308 https://example.org/new");
        const QJsonObject clear = jsonObject("{'title': null, 'expiry_date': null, 'redirect_status': null}");
        QCOMPARE(valuesOf(edit(clear), fields), "https://example.org/new null null 302 4 true []");
        QCOMPARE(valuesOf(edit(clear), "version"), "4");
    }

    void aRefusedEditChangesNothing_data() {
        textTable({"fields", "expected"},
                  {{"no destination", "{'long_url': null}", "400 missing_field long_url"},
                   {"a bad destination", "{'long_url': 'javascript:1'}", "400 invalid_url long_url"},
                   {"a loop", "{'long_url': 'https://go.example/docs'}", "400 own_short_link long_url"},
                   {"a new code", "{'custom_alias': 'b'}", "400 unknown_field custom_alias"},
                   {"one bad field of two", "{'title': 'New', 'expiry_date': '2020-01-01'}",
                    "400 expiry_in_past expiry_date"}});
    }
    void aRefusedEditChangesNothing() {
        QFETCH(QString, fields);
        const QByteArray before = m_server->call("GET", "/urls/docs").body;
        QTEST(outcome(edit(jsonObject(fields))), "expected");
        QCOMPARE(m_server->call("GET", "/urls/docs").body, before);
    }

    void ifMatch_data() {
        textTable({"tags", "expected"}, {{"current", R"("2")", "200"},
                                         {"weak", R"(W/"2")", "200"},
                                         {"one of several", R"("1", "2")", "200"},
                                         {"any", "*", "200"},
                                         {"stale", R"("1")", "412 version_mismatch"},
                                         {"not a version", "latest", "412 version_mismatch"}});
    }
    void ifMatch() {
        QFETCH(QString, tags);
        const Headers condition{{"If-Match", tags.toUtf8()}};
        QCOMPARE(edit({{"title", "Second"}}).headers["etag"], R"("2")");
        QTEST(outcome(m_server->call("POST", "/urls/docs/restore", {}, condition)), "expected");
        QTEST(outcome(edit({{"title", "Second"}}, condition)), "expected");
        const Reply revoked = m_server->call("DELETE", "/urls/docs", {}, condition);
        QTEST(outcome(revoked), "expected");
        QCOMPARE(m_server->visit("docs").status, revoked.status == 200 ? 410 : 302);
    }

    void revokeAndRestoreCanBeRepeated() {
        for (int time = 0; time < 2; ++time) {
            QCOMPARE(valuesOf(m_server->call("DELETE", "/urls/docs"), "status version confirmed"),
                     "revoked 2 true");
            QCOMPARE(landing(m_server->visit("docs")), "410");
        }
        for (int time = 0; time < 2; ++time) {
            QCOMPARE(valuesOf(m_server->call("POST", "/urls/docs/restore"), "status version revoked_at"),
                     "active 3 null");
            QCOMPARE(landing(m_server->visit("docs")), "302 https://example.org/manual");
        }
        QCOMPARE(history("action"), "link.restored link.revoked link.created");
    }

    void historySaysWhoChangedWhat() {
        edit({{"long_url", "https://example.org/new"}});
        QCOMPARE(history("actor version"), "admin 2 admin 1");
        const Reply newest = m_server->call("GET", "/urls/docs/history?limit=1");
        QCOMPARE(eachItem(newest, "action changes.long_url.from changes.long_url.to changes.title"),
                 "link.updated https://example.org/manual https://example.org/new missing");
        const Reply older =
            m_server->call("GET", "/urls/docs/history?cursor=" + newest["next_cursor"].toString().toUtf8());
        QCOMPARE(eachItem(older, "action"), "link.created");
    }

    void eraseIsFinal() {
        edit({{"title", "Second"}});
        QCOMPARE(outcome(m_server->call("DELETE", "/urls/docs?erase=1")), "400 invalid_parameter erase");
        QCOMPARE(valuesOf(m_server->call("DELETE", "/urls/docs?erase=true"), "status erased long_url title"),
                 "revoked true null null");
        QCOMPARE(landing(m_server->visit("docs")), "410");
        QCOMPARE(history("action changes"), "link.erased {}");
        QCOMPARE(outcome(m_server->call("POST", "/urls/docs/restore")), "409 link_erased");
        QCOMPARE(outcome(edit({{"long_url", "https://example.org/"}})), "409 link_erased");
    }

    void eraseLeavesNoTraceInStorage() {
        const auto create = [this] {
            return m_server->call("POST", "/urls",
                                  {{"long_url", "https://example.org/private-1"}, {"custom_alias", "a"}},
                                  {{"Idempotency-Key", "k"}});
        };
        create();
        m_server->call("PATCH", "/urls/a",
                       {{"long_url", "https://example.org/private-2"}, {"title", "private"}});
        QVERIFY(m_server->everythingStored().contains("private"));
        QCOMPARE(m_server->call("DELETE", "/urls/a?erase=true").status, 200);
        QVERIFY(!m_server->everythingStored().contains("private"));
        QCOMPARE(valuesOf(create(), "short_code long_url"), "a null");
    }
};

QTEST_GUILESS_MAIN(LinksTest)
#include "LinksTest.moc"
