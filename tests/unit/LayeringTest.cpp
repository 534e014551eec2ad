#include "tests/support/Daemon.h"
#include "tests/support/Fixtures.h"

#include <QDirIterator>
#include <QTest>

using namespace waypost::test;

namespace {

// Pairs of a file and a header that it includes.
QList<std::pair<QString, QString>> includesUnder(const QString& folder) {
    static const QRegularExpression directive(R"(^\s*#\s*include\s*["<]([^">]+))",
                                              QRegularExpression::MultilineOption);
    QList<std::pair<QString, QString>> includes;
    for (QDirIterator files(sourcePath(folder), {"*.h", "*.cpp"}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        const QString path = files.next();
        const QString text = QString::fromUtf8(readFile(path));
        for (const auto& match : directive.globalMatch(text)) includes.emplaceBack(path, match.captured(1));
    }
    return includes;
}

} // namespace

class LayeringTest : public QObject {
    Q_OBJECT

private slots:
    void includesPointOneWay_data() {
        const QString serverInternals = "server/(?!(client|api|transfer|domain|base)/)";
        textTable({"folder", "forbidden"},
                  {{"the console is only a client", "ui", serverInternals},
                   {"the console knows no program", "ui", "(app|tests)/"},
                   {"the server knows no console", "server", "(ui|app|tests)/"},
                   {"nor does the client reach inside", "server/client", serverInternals},
                   {"nor the API's types", "server/api", serverInternals},
                   {"the domain is plain", "server/domain", "server/(?!(domain|base)/)"},
                   {"the base stands alone", "server/base", "server/(?!base/)"}});
    }
    void includesPointOneWay() {
        QFETCH(QString, folder);
        QFETCH(QString, forbidden);
        // A relative path could lead anywhere.
        const QRegularExpression rule("^(" + forbidden + R"()|\.\./)");
        const auto includes = includesUnder(folder);
        QVERIFY(!includes.isEmpty());
        for (const auto& [file, header] : includes)
            QVERIFY2(!header.contains(rule), qUtf8Printable(file + " includes " + header));
    }

    void theDaemonLinksNoGui() {
        const QByteArray libraries = runTool("ldd", {programPath("waypostd")}).output;
        QVERIFY2(libraries.contains("libQt6Core") && !libraries.contains("libQt6Gui"), libraries.constData());
    }
};

QTEST_GUILESS_MAIN(LayeringTest)
#include "LayeringTest.moc"
