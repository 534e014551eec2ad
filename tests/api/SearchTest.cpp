#include "server/storage/SearchIndex.h"
#include "tests/support/Fleet.h"
#include "tests/support/Links.h"
#include "tests/support/Notices.h"
#include "tests/support/Stored.h"
#include "tests/support/TestServer.h"

#include <QRandomGenerator>
#include <QTest>

using namespace waypost;
using namespace waypost::test;

namespace {

// The test's own record of a link. Its place in the list is its id, less one.
struct Known {
    QString code;
    QString title;
    QString path; // as typed
    Time createdAt;
    int clicks = 0;
    bool isTagged = false;
};

// Three blocks of the index, and the start of a fourth. Dates are in no order, and many are equal.
std::vector<Known> manyLinks() {
    const QStringList rare{"Cr\u00e8me", "\u041c\u043e\u0441\u043a\u0432\u0430", "50%off", "snake_case",
                           "Quarterly-Report"};
    QRandomGenerator random(5);
    const auto word = [&] {
        const int pick = random.bounded(600);
        return pick < rare.size() ? rare[pick] : "word" + QString::number(pick);
    };
    std::vector<Known> links((3 * storage::search::blockSize) + 200);
    for (int index = 0; Known& link : links) {
        // Each block is mostly newer than the one before, but not wholly.
        const int day = random.bounded(10) == 0 ? random.bounded(4000) : (index / 4) + random.bounded(50);
        link = {"Code" + QString::number(index++),     word() + u' ' + word(), word() + "/x",
                Time(std::chrono::days(12'000 + day)), random.bounded(100),    random.bounded(2) == 0};
    }
    return links;
}

struct Search {
    QString text;
    bool byClicks = false;
    bool tagged = false;

    [[nodiscard]] QStringList amongAll(const std::vector<Known>& links) const {
        std::vector<std::pair<qint64, int>> ranks;
        for (int index = 0; index < std::ssize(links); ++index) {
            const Known& link = links[index];
            // An encoded destination does not fold the case of other scripts.
            const bool matches = (link.code + u'\n' + link.title).contains(text, Qt::CaseInsensitive) ||
                                 page(link.path).toUtf8().toLower().contains(text.toUtf8().toLower());
            if (matches && (link.isTagged || !tagged))
                ranks.emplace_back(byClicks ? link.clicks : toMs(link.createdAt), index);
        }
        std::ranges::sort(ranks, std::greater{});
        QStringList codes;
        for (const auto& [rank, index] : ranks) codes << links[index].code;
        return codes;
    }

    [[nodiscard]] QStringList askedOf(const Api& server, qsizetype pageSize) const {
        const QByteArray query = "/urls?q=" + text.toUtf8().toPercentEncoding() +
                                 (byClicks ? "&sort=clicks" : "") + (tagged ? "&tag=half" : "") +
                                 "&limit=" + QByteArray::number(pageSize) + "&cursor=";
        QStringList codes;
        QByteArray cursor;
        do {
            const Reply list = server.call("GET", query + cursor);
            codes += eachItem(list, "short_code").split(u' ', Qt::SkipEmptyParts);
            cursor = list["next_cursor"].toString().toUtf8();
        } while (!cursor.isEmpty());
        return codes;
    }
};

// The searches, in either order and within a tag, whose pages differ from a plain filter's result.
QString wrongSearches(const Api& server, const std::vector<Known>& links, const QStringList& texts) {
    QStringList wrong;
    for (const QString& text : texts)
        for (const Search& search : {Search{text}, Search{text, true}, Search{text, false, true}}) {
            const QStringList expected = search.amongAll(links);
            if (search.askedOf(server, std::min<qsizetype>((expected.size() / 5) + 1, 1000)) != expected)
                wrong << QString("%1 (by clicks %2, tagged %3)")
                             .arg(text, QString::number(search.byClicks ? 1 : 0),
                                  QString::number(search.tagged ? 1 : 0));
        }
    return wrong.join(", ");
}

} // namespace

// Tags, bulk changes, and finding links.
class SearchTest : public QObject {
    Q_OBJECT

private slots:
    void tagsAreListedAndFindTheirLinks() {
        const TestServer server;
        const auto tag = [&](const QByteArray& code, const QString& tags) {
            const Reply reply = server.call("PATCH", "/urls/" + code, jsonObject("{'tags': " + tags + u'}'));
            return reply.status == 200 ? valuesOf(reply, "tags") : outcome(reply);
        };
        const auto list = [&](const QByteArray& path) {
            return eachItem(server.call("GET", path),
                            path.startsWith("/tags") ? QString("name links") : QString("short_code"));
        };
        addAlias(server, "a", jsonObject("{'tags': ['spring']}"));
        addAlias(server, "b");
        QCOMPARE(tag("b", "[' spring ', 'Mail', 'MAIL']"), "[\"spring\",\"Mail\"]");
        QCOMPARE(list("/urls?tag=SPRING"), "b a");
        QCOMPARE(list("/urls?tag=spr"), "");
        // PostgreSQL can't hold this character.
        for (const char* path : {"/urls?tag=%00", "/stats?tag=%00", "/tags?cursor=00"})
            QVERIFY2(server.call("GET", path).status < 500, path);
        QCOMPARE(list("/tags"), "Mail 1 spring 2");
        QCOMPARE(
            list("/tags?cursor=" + server.call("GET", "/tags?limit=1")["next_cursor"].toString().toUtf8()),
            "spring 2");
        for (const QString& bad : QStringList{"['']", "['a,b']", "['a\\nb']"})
            QCOMPARE(tag("a", bad), "400 invalid_tag tags");
        QCOMPARE(tag("b", "null"), "[]");
        QCOMPARE(list("/tags"), "spring 1");
        QCOMPARE(list("/urls?tag=spring"), "a");
    }

    void aBulkChangeAnswersForEachLink() {
        const TestServer server;
        const Headers member = addColleague(server, "member").key;
        QCOMPARE(server.call("POST", "/domains", {{"host", "go.example"}}).status, 201);
        addAlias(server, "theirs");
        for (const QJsonObject& link : {itemFor("a"), itemFor("a", {{"domain", "go.example"}})})
            QCOMPARE(server.call("POST", "/urls", link, member).status, 201);
        const auto bulk = [&](const QString& links, const QString& rest) {
            return server.call("POST", "/urls/bulk", jsonObject("{'links': " + links + ", " + rest + u'}'),
                               member);
        };
        QCOMPARE(eachItem(bulk("['a', 'theirs', 'none', 'a@none.example', 'A@go.example']",
                               "'action': 'tag', 'tags': ['x', 'y']"),
                          "status"),
                 "200 403 404 400 200");
        QCOMPARE(eachItem(bulk("['a', 'a']", "'action': 'untag', 'tags': ['X']"), "link.tags link.version"),
                 "[\"y\"] 3 [\"y\"] 3");
        QCOMPARE(eachItem(server.call("GET", "/urls?tag=x"), "domain"), "go.example");

        QCOMPARE(server.visit("a").status, 302);
        QCOMPARE(verdict(bulk("['a', 'theirs']", "'action': 'revoke'")), "200 confirmed");
        QCOMPARE(server.visit("a").status, 410);
        QCOMPARE(eachItem(server.call("GET", "/urls"), "status"), "active revoked active");
        QCOMPARE(verdict(bulk("['a']", "'action': 'restore'")), "200 confirmed");
        QCOMPARE(server.visit("a").status, 302);
        QCOMPARE(eachItem(server.call("GET", "/urls/a/history"), "action"),
                 "link.restored link.revoked link.updated link.updated link.created");

        QCOMPARE(outcome(bulk("[]", "'action': 'revoke'")), "400 invalid_field links");
        QCOMPARE(outcome(bulk("['a']", "'action': 'tag'")), "400 invalid_field tags");
        QCOMPARE(outcome(bulk("['a']", "'tags': ['x']")), "400 missing_field action");
    }

    void sortsByClicks() {
        const TestServer server;
        for (const QString& code : QStringList{"a", "b", "c", "d"}) addAlias(server, code);
        for (const char* code : {"b", "b", "a"}) QCOMPARE(server.visit(code).status, 302);
        COMPARE_SOON(Search({}, true).askedOf(server, 1).join(u' '), "b a d c");
        QCOMPARE(outcome(server.call("GET", "/urls?sort=age")), "400 invalid_parameter sort");
    }

    void theIndexFindsWhatAPlainFilterFinds() {
        const TestServer server;
        std::vector<Known> links = manyLinks();
        QJsonArray items;
        for (const Known& link : links) {
            items << QJsonObject{
                {"custom_alias", link.code},   {"title", link.title},
                {"long_url", page(link.path)}, {"created_at", formatTime(link.createdAt)},
                {"clicks", link.clicks},       {"tags", link.isTagged ? QJsonArray{"half"} : QJsonArray()}};
            if (items.size() == 1000 || &link == &links.back())
                QCOMPARE(
                    eachItem(importItems(server, std::exchange(items, {})), "status").remove("201").trimmed(),
                    "");
        }
        const auto blocks = [&] { return stored(server.database(), "SELECT count(*) FROM search_blocks"); };
        COMPARE_SOON(blocks(), "3");
        QCOMPARE(wrongSearches(server, links,
                               {"quarterly-REPORT", "Cr\u00e8me", "\u043c\u043e\u0441\u043a\u0432\u0430",
                                "50%o", "_", "e_c", "word59", "d123 word", "org/word77/x", "code4095",
                                "code409", "CODE12287", "code12487", "99", "nowhere"}),
                 "");

        links[7].title = "Zebra";
        links[5000].path = "zebra-crossing";
        QCOMPARE(server.call("PATCH", "/urls/Code7", {{"title", links[7].title}}).status, 200);
        QCOMPARE(pointAt(server, "Code5000", links[5000].path), "200 confirmed");
        QCOMPARE(Search{"zebra"}.amongAll(links).size(), 2);
        QCOMPARE(wrongSearches(server, links, {"zebra"}), "");
        COMPARE_SOON(blocks(), "3");
        QCOMPARE(wrongSearches(server, links, {"zebra", "quarterly"}), "");

        const auto indexHolds = [&](const QByteArray& text, qint64 id) {
            const auto found = storage::search::candidates(*connectTo(server.database()), {text}).value();
            return std::ranges::any_of(
                found, [&](const auto& block) { return std::ranges::count(block.linkIds, id) > 0; });
        };
        QVERIFY(indexHolds("zebra-crossing", 5001));
        QCOMPARE(server.call("DELETE", "/urls/Code5000?erase=true").status, 200);
        COMPARE_SOON(blocks(), "3");
        QVERIFY(!indexHolds("zebra-crossing", 5001));
        QCOMPARE(Search{"zebra"}.askedOf(server, 10), QStringList{"Code7"});

        const Headers viewer = addColleague(server, "viewer", "viewer").key;
        const QJsonObject hidden{{"long_url", page("okapi")}, {"max_clicks", 1000}};
        QCOMPARE(server.call("PATCH", "/urls/Code9", hidden).status, 200);
        COMPARE_SOON(blocks(), "3");
        QCOMPARE(eachItem(server.call("GET", "/urls?q=okapi"), "short_code"), "Code9");
        QCOMPARE(eachItem(server.call("GET", "/urls?q=okapi", {}, viewer), "short_code"), "");
    }
};

QTEST_GUILESS_MAIN(SearchTest)
#include "SearchTest.moc"
