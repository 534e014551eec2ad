#pragma once

#include <QJsonArray>
#include <QStringList>

namespace waypost::test {

// Fills a test's table with columns of text. The first cell of each row is its name.
void textTable(std::initializer_list<const char*> columns, const QList<QStringList>& rows);

// A path in the project, such as "docs/api.md".
QString sourcePath(const QString& relative);

// These end the test if they can't.
QByteArray readFile(const QString& path);
void writeFile(const QString& path, const QByteArray& content);

// tests/data/destinations.json: objects with "kind", "input" and "accept".
QJsonArray destinationCases();

struct ToolRun {
    int exitCode = -1; // also if it is not installed
    QByteArray output; // with its errors
};

ToolRun runTool(const QString& program, const QStringList& arguments, const QByteArray& input = {});

} // namespace waypost::test
