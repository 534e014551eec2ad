#include "tests/support/Fixtures.h"
#include "tests/support/Fleet.h"

#include <QRegularExpression>
#include <QTest>

#include <yaml-cpp/yaml.h>

using namespace waypost::test;

namespace {

constexpr const char* rulesFile = WAYPOST_SOURCE_DIR "/deploy/prometheus-alerts.yml";
constexpr const char* casesFile = WAYPOST_SOURCE_DIR "/tests/packages/alert-cases.yml";

QStringList matchesOf(const QString& pattern, const QString& text) {
    QStringList found;
    for (const auto& match : QRegularExpression(pattern).globalMatch(text)) found << match.captured();
    return found;
}

// Such as name{label="value"}: each word that is no function, operator or label, with its braces.
QStringList selectorsIn(QString expression) {
    expression.remove(QRegularExpression(R"(\b(by|without|on|ignoring) *\(.*?\)|\b(and|or|unless)\b)"));
    return matchesOf(R"(\b[a-zA-Z_]\w*+(?! *\()(\{.*?\})?)", expression);
}

QStringList selectorsOfTheRules() {
    QStringList selectors;
    for (const auto& group : YAML::LoadFile(rulesFile)["groups"])
        for (const auto& rule : group["rules"])
            selectors << selectorsIn(QString::fromStdString(rule["expr"].as<std::string>()));
    return selectors;
}

// Those for which no line of the page has the name and each label="value".
QString unserved(QStringList selectors, const QByteArray& metrics) {
    const QStringList lines = QString::fromUtf8(metrics).split(u'\n');
    selectors.removeIf([&](const QString& selector) {
        QStringList samples = lines.filter(QRegularExpression(u'^' + selector.section(u'{', 0, 0) + "[ {]"));
        for (const QString& label : matchesOf(R"(\w+=".*?")", selector)) samples = samples.filter(label);
        return !samples.isEmpty();
    });
    return selectors.join(u' ');
}

} // namespace

class AlertRulesTest : public QObject {
    Q_OBJECT

private slots:
    void promtoolAcceptsThem() {
        const ToolRun check =
            runTool("promtool", {"check", "rules", "--lint-fatal", QString::fromUtf8(rulesFile)});
        QVERIFY2(check.exitCode == 0, check.output.constData());
    }

    void theyFireWhenTheyShould() {
        const ToolRun test = runTool("promtool", {"test", "rules", QString::fromUtf8(casesFile)});
        QVERIFY2(test.exitCode == 0, test.output.constData());
    }

    void theyNameOnlyWhatANodeServes() {
        Postgres primary;
        const Postgres replica(&primary);
        const RedisServer redis;
        Fleet fleet({primary, &redis, &replica}, 1);
        const auto metrics = [&] {
            return fleet[0].visit("metrics", bearer(QString::fromLatin1(Api::adminKey))).body;
        };

        // Prometheus makes "up" itself.
        COMPARE_SOON(unserved(selectorsOfTheRules(), metrics()), R"(up{job="waypost"})");
        const QString mistaken =
            R"(sum by (a) (rate(waypost_click[5m])) or waypost_outbox_rows{state="lost"})";
        QCOMPARE(unserved(selectorsIn(mistaken), metrics()),
                 R"(waypost_click waypost_outbox_rows{state="lost"})");
    }
};

QTEST_GUILESS_MAIN(AlertRulesTest)
#include "AlertRulesTest.moc"
