#include "server/domain/Campaign.h"
#include "server/domain/Destination.h"
#include "server/domain/Link.h"
#include "server/domain/Permutation.h"
#include "tests/support/Fixtures.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QSet>
#include <QTest>

using namespace waypost;
using namespace waypost::test;

namespace {

QString urlOrError(const Result<Destination>& destination) {
    return destination ? QString::fromLatin1(destination->url()) : destination.error().code;
}

Permutation samplePermutation() {
    return Permutation("0123456789abcdef");
}

} // namespace

class DomainTest : public QObject {
    Q_OBJECT

private slots:
    void knownDestinations_data() {
        QTest::addColumn<QString>("input");
        QTest::addColumn<bool>("accepted");
        int number = 0;
        for (const QJsonValue item : destinationCases())
            QTest::addRow("%d: %s", ++number, qUtf8Printable(item["kind"].toString()))
                << item["input"].toString() << item["accept"].toBool();
    }
    void knownDestinations() {
        QFETCH(QString, input);
        QFETCH(bool, accepted);
        const auto destination = Destination::parse(input);
        QCOMPARE(destination.has_value(), accepted);
        if (!accepted) return;
        QVERIFY(std::ranges::all_of(destination->url(), [](char c) { return c > ' ' && c <= '~'; }));
        QCOMPARE(urlOrError(Destination::parse(urlOrError(destination))), urlOrError(destination));
    }

    // Node reads URLs by the same standard as browsers.
    void aBrowserLandsWhereThePastedUrlLeads() {
        QJsonArray pairs;
        for (const QJsonValue item : destinationCases())
            if (item["accept"].toBool())
                pairs.append(
                    QJsonArray{item["input"], urlOrError(Destination::parse(item["input"].toString()))});
        const QString script = R"(
            const pairs = JSON.parse(require("fs").readFileSync(0, "utf8"));
            for (const [input, location] of pairs)
                if (new URL(input).href !== new URL(location).href) console.log(input, "became", location);
            console.log("compared " + pairs.length);)";
        QCOMPARE(runTool("node", {"-e", script}, QJsonDocument(pairs).toJson()).output,
                 "compared " + QByteArray::number(pairs.size()) + '\n');
    }

    void destinationBytes_data() {
        const QString site = "https://example.org/";
        const QString longest = site.leftJustified(8192, u'a');
        textTable({"input", "expected"},
                  {{"scheme and host go to lower case", "HTTPS://Example.ORG/Path", site + "Path"},
                   {"white space is trimmed", "\t https://example.org/a \r\n", site + "a"},
                   {"a host becomes punycode", "http://Bücher.example/", "http://xn--bcher-kva.example/"},
                   {"spaces and non-ASCII are encoded", site + "a b?é#é", site + "a%20b?%C3%A9#%C3%A9"},
                   {"escapes stay", site + "%7E%2f?50%-off", site + "%7E%2f?50%-off"},
                   {"odd ASCII stays", site + "a|b^{c}\\#d#e", site + "a|b^{c}\\#d#e"},
                   {"dot segments stay", site + "a/../b", site + "a/../b"},
                   {"the default port stays", "https://example.org:443", "https://example.org:443"},
                   {"8,192 bytes fit", longest, longest},
                   {"one more does not", longest + u'a', "url_too_long"},
                   {"length counts once encoded", site + QString(1400, u'é'), "url_too_long"},
                   {"a scheme pasted twice", "https://https://example.org/", "invalid_url"},
                   {"half a character", site + QChar(0xD800), "invalid_url"},
                   {"nothing", " ", "invalid_url"}});
    }
    void destinationBytes() {
        QFETCH(QString, input);
        QTEST(urlOrError(Destination::parse(input)), "expected");
    }

    void ownShortLinks_data() {
        textTable({"url", "expected"}, {{"a code", "https://go.example/s/abc", "own"},
                                        {"by the other scheme", "http://go.example/s/abc", "own"},
                                        {"spelled otherwise", "https://GO.example.:443/s/abc/?x", "own"},
                                        {"through dot segments", "https://go.example/x/%2e%2E/s/abc", "own"},
                                        {"outside the base path", "https://go.example/abc", "other"},
                                        {"a route", "https://go.example/s/healthz", "other"},
                                        {"another port", "https://go.example:8443/s/abc", "other"},
                                        {"another host", "https://ago.example/s/abc", "other"}});
    }
    void ownShortLinks() {
        QFETCH(QString, url);
        const bool own = Destination::parse(url).value().isShortLinkUnder(
            Destination::parse("https://go.example/s").value());
        QTEST(own ? QString("own") : QString("other"), "expected");
    }

    void defaultScheme_data() {
        textTable({"typed", "expected"},
                  {{"none", " example.org/a ", "https://example.org/a"},
                   {"a port", "example.org:8080/a", "https://example.org:8080/a"},
                   {"slashes alone", "//example.org", "https://example.org"},
                   {"http", "http://example.org", "http://example.org"},
                   {"another scheme", "mailto:a@example.org", "mailto:a@example.org"}});
    }
    void defaultScheme() {
        QFETCH(QString, typed);
        QTEST(withDefaultScheme(typed), "expected");
    }

    void aliases_data() {
        const QString refused = "invalid_alias";
        textTable({"text", "expected"},
                  {{"letters, digits, dash and underscore", "Spring-sale_2", "Spring-sale_2"},
                   {"one character", "a", "a"},
                   {"64 characters", QString(64, u'я'), QString(64, u'я')},
                   {"64 beyond the basic plane", QString("𠀀").repeated(64), QString("𠀀").repeated(64)},
                   {"vowels written as marks", "हिन्दी", "हिन्दी"},
                   {"is composed", "cafe\u0301", "caf\u00e9"},
                   {"65 characters", QString(65, u'a'), refused},
                   {"empty", "", refused},
                   {"a space", "a b", refused},
                   {"a slash", "a/b", refused},
                   {"a dot", "a.b", refused},
                   {"a plus", "sale+", refused},
                   {"an emoji", "🎉", refused},
                   {"an invisible character", "a\u200bb", refused},
                   {"a mark on nothing", "\u0301a", refused},
                   {"a route", "api", refused},
                   {"a route in another case", "HealthZ", refused}});
    }
    void aliases() {
        QFETCH(QString, text);
        const auto code = Code::parseAlias(text);
        QTEST(code ? code->text() : code.error().code, "expected");
    }

    void folding_data() {
        textTable({"code", "expected"}, {{"ASCII", "AbC-_9", "abc-_9"},
                                         {"sharp s", "Straße", "strasse"},
                                         {"final sigma", "Οδος", "οδοσ"},
                                         {"accents stay", "CAFÉ", "café"}});
    }
    void folding() {
        QFETCH(QString, code);
        QTEST(QString::fromStdString(Code::parse(code).value().folded()), "expected");
    }

    void codeInAPath_data() {
        textTable({"path", "expected"}, {{"plain", "/Abc", "Abc"},
                                         {"trailing slash", "/abc/", "abc"},
                                         {"a chat program's leftovers", "/abc).,", "abc"},
                                         {"encoded leftovers", "/abc%29", "abc"},
                                         {"encoded letters", "/caf%C3%A9", "café"},
                                         {"decomposed letters", "/cafe%CC%81", "café"},
                                         {"the root", "/", "none"},
                                         {"two segments", "/a/b", "none"},
                                         {"two slashes first", "//abc", "none"},
                                         {"bad UTF-8", "/a%FF", "none"},
                                         {"a null", "/a%00", "none"}});
    }
    void codeInAPath() {
        QFETCH(QString, path);
        const auto code = Code::fromPath(path.toStdString());
        QTEST(code ? code->text() : QString("none"), "expected");
    }

    void aLinkExpiresAtItsMillisecond() {
        const Time expiry = timeFromMs(5000);
        QCOMPARE(statusAt(expiry - Duration(1), false, expiry, false), LinkStatus::Active);
        QCOMPARE(statusAt(expiry, false, expiry, false), LinkStatus::Expired);
        QCOMPARE(statusAt(expiry, true, expiry, false), LinkStatus::Revoked);
        QCOMPARE(statusAt(Time(), false, {}, true), LinkStatus::UsedUp);
        QCOMPARE(statusAt(Time(), true, {}, true), LinkStatus::Revoked);
        QVERIFY(parseExpiry(formatTime(expiry), expiry - Duration(1)));
        QVERIFY(!parseExpiry(formatTime(expiry), expiry));
    }

    // Stored counters rely on this mapping: under another, used numbers would no longer mean used codes.
    void permutationNeverChanges_data() {
        textTable({"number", "seven", "eleven"},
                  {{"the first", "0", "ZSnvSbl", "D6ZttqBGZZ3"},
                   {"the second", "1", "Y4Gg0UH", "DGTLWc2lx7n"},
                   {"one that is shuffled twice", "6", "dE40kzd", "70Z7mid1Ooc"},
                   {"the last", "3521614606207", "iKophy7", "IqhkcIH8FyP"}});
    }
    void permutationNeverChanges() {
        QFETCH(QString, number);
        QTEST(samplePermutation().sevenCharacters(number.toULongLong()).text(), "seven");
        QTEST(samplePermutation().elevenCharacters(number.toULongLong()).text(), "eleven");
    }

    void permutationIsOneToOne() {
        constexpr quint64 sample = 50'000;
        const Permutation permutation = samplePermutation();
        QSet<QString> codes;
        for (quint64 i = 0; i < sample; ++i)
            for (const quint64 number : {i, Permutation::sevenCharacterCodes - 1 - i})
                codes << permutation.sevenCharacters(number).text()
                      << permutation.elevenCharacters(number).text();
        QCOMPARE(codes.size(), 4 * qsizetype{sample});
    }

    void campaign_data() {
        textTable(
            {"url", "source", "expected"},
            {{"nothing to add", "e.org/p?b=%7e&&a#x", " ", "e.org/p?b=%7e&&a#x"},
             {"the first parameter", "e.org/p", "mail", "e.org/p?utm_source=mail"},
             {"after the URL's own, untouched", "e.org/?b=%7e+&a", "mail", "e.org/?b=%7e+&a&utm_source=mail"},
             {"before the fragment", "e.org/#a?b#c", "mail", "e.org/?utm_source=mail#a?b#c"},
             {"replaces the same parameter alone", "e.org/?utm_source=x&utm_term=y&my_utm_source=z", "mail",
              "e.org/?utm_term=y&my_utm_source=z&utm_source=mail"},
             {"replaces the only one", "e.org/?utm_source=x", "mail", "e.org/?utm_source=mail"},
             {"is encoded", "e.org/", "a&b #\u00e9", "e.org/?utm_source=a%26b%20%23%C3%A9"}});
    }
    void campaign() {
        QFETCH(QString, url);
        QFETCH(QString, source);
        QTEST(Campaign{source}.addedTo(url), "expected");
    }

    void aCampaignHasFiveParameters() {
        QCOMPARE((Campaign{"s", "m", "n", "t", "c"}.addedTo("e.org/")),
                 "e.org/?utm_source=s&utm_medium=m&utm_campaign=n&utm_term=t&utm_content=c");
    }

    void permutationDependsOnItsKey() {
        QVERIFY(Permutation("0123456789abcdeg").sevenCharacters(1) != samplePermutation().sevenCharacters(1));
    }
};

QTEST_GUILESS_MAIN(DomainTest)
#include "DomainTest.moc"
