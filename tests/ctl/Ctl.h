#pragma once

#include "tests/support/TestServer.h"

#include <QJsonArray>

class QProcess;

namespace waypost::test {

struct CtlRun {
    int status = -1;
    QString out;
    QString err;
    bool echoes = true; // whether it left its terminal showing what is typed

    [[nodiscard]] QStringList lines() const;
    // The first line that starts so, with single spaces between its cells.
    [[nodiscard]] QString row(const QString& start) const;
    [[nodiscard]] QJsonObject json() const;
    [[nodiscard]] QJsonArray items() const { return json().value("items").toArray(); }
};

// The real waypostctl, with nothing of the user's own environment.
class Ctl {
public:
    using Variables = QMap<QString, QString>;

    explicit Ctl(Variables variables) : m_variables(std::move(variables)) {}
    // One that finds this server as the local one.
    explicit Ctl(const TestServer& server) : Ctl(Variables{{"WAYPOST_DATA_DIR", server.dataDir()}}) {}

    // One that reaches this server by its address, with a new key of that account.
    static Ctl actingAs(const TestServer& server, const QString& account);

    CtlRun operator()(const QStringList& arguments, const QByteArray& input = {}) const;

    // Runs it on a terminal, and types each answer once its prompt has appeared. All that the terminal
    // showed is in `out`. If a signal ends the program, `status` is -1.
    using Dialogue = QList<std::pair<QByteArray, QByteArray>>;
    CtlRun onTerminal(const QStringList& arguments, const Dialogue& dialogue = {}) const;

private:
    void start(QProcess& process, const QStringList& arguments, const QTemporaryDir& home) const;
    Variables m_variables;
};

} // namespace waypost::test
