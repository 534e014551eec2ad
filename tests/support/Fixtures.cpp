#include "tests/support/Fixtures.h"

#include <QFile>
#include <QJsonDocument>
#include <QProcess>
#include <QTest>

namespace waypost::test {

void textTable(std::initializer_list<const char*> columns, const QList<QStringList>& rows) {
    for (const char* column : columns) QTest::addColumn<QString>(column);
    for (const QStringList& cells : rows) {
        QTestData& row = QTest::newRow(qUtf8Printable(cells.first()));
        for (const QString& cell : cells.mid(1)) row << cell;
    }
}

QString sourcePath(const QString& relative) {
    return WAYPOST_SOURCE_DIR "/" + relative;
}

QByteArray readFile(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) qFatal("Can't read %s", qUtf8Printable(path));
    return file.readAll();
}

void writeFile(const QString& path, const QByteArray& content) {
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        qFatal("Can't write %s", qUtf8Printable(path));
}

QJsonArray destinationCases() {
    QJsonArray cases = QJsonDocument::fromJson(readFile(sourcePath("tests/data/destinations.json"))).array();
    if (cases.isEmpty()) qFatal("destinations.json is not a list of cases");
    return cases;
}

ToolRun runTool(const QString& program, const QStringList& arguments, const QByteArray& input) {
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(program, arguments);
    process.write(input);
    process.closeWriteChannel();
    if (!process.waitForFinished(60'000) || process.exitStatus() != QProcess::NormalExit)
        return {.output = (program + ": " + process.errorString()).toUtf8()};
    return {process.exitCode(), process.readAll()};
}

} // namespace waypost::test
