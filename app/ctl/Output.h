#pragma once

#include "app/ctl/Outcome.h"
#include "server/api/Problem.h"

namespace waypost::ctl {

// Results go to standard output, as text or as JSON. Everything else goes to standard error.
// Text that is printed through this can't move the cursor, recolour the terminal or fake a line.
class Output {
public:
    explicit Output(bool json) : m_json(json) {}

    [[nodiscard]] bool wantsJson() const { return m_json; }

    // Prints an answer of the API: as it is with --json, or else by calling `forPeople`.
    template <class Answer, class Printer> void result(const Answer& answer, const Printer& forPeople) {
        if (m_json)
            write(api::toJson(answer) + '\n');
        else
            forPeople();
    }

    void line(const QString& text);
    void write(const QByteArray& json);
    void writeCsv(const QByteArray& csv);
    // As they are, so never to a terminal.
    void writeBytes(const QByteArray& bytes);
    void flush();
    void note(const QString& text);
    // A note that leaves the cursor on its line.
    void prompt(const QString& text);
    // A note for a terminal alone, which stands until anything else is printed. An empty one removes it.
    void showForNow(const QString& text);
    // Something failed, and so the program will exit with a failure.
    void complain(const QString& text);
    // The same, and with --json the problem is printed in the place of the result.
    void failure(const Error& error, const QString& subject = {});

    // Returns the status to exit with.
    [[nodiscard]] int finish();

private:
    bool m_json;
    bool m_showsPassingNote = false;
    int m_exitStatus = exitDone;
};

// Spells out the characters that a terminal would obey instead of showing.
QString printable(const QString& text);

} // namespace waypost::ctl
