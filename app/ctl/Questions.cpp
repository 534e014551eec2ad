#include "app/ctl/Questions.h"

#include <termios.h>
#include <unistd.h>

#include <csignal>

namespace waypost::ctl {
namespace {

// A terminal hands over one line at each read, of at most this length.
QByteArray readTypedLine() {
    QByteArray line(4096, Qt::Uninitialized);
    line.truncate(read(STDIN_FILENO, line.data(), line.size()));
    return line;
}

} // namespace

bool canAsk() {
    return isatty(STDIN_FILENO) != 0;
}

bool askYesOrNo(Output& output, const QString& question) {
    tcflush(STDIN_FILENO, TCIFLUSH); // what was typed before the question is no answer to it
    output.prompt(question + " [y/N] ");
    const QByteArray answer = readTypedLine().trimmed().toLower();
    return answer == "y" || answer == "yes";
}

Result<QByteArray> askSecret(Output& output, const QString& question) {
    termios usual{};
    const bool isKnown = tcgetattr(STDIN_FILENO, &usual) == 0;
    // Ctrl-C would end the program with the echo still off. So it ends the line, and is passed on below.
    termios silent = usual;
    silent.c_lflag = (usual.c_lflag | ICANON) & ~tcflag_t{ECHO | ECHONL | ISIG};
    silent.c_cc[VEOL] = usual.c_cc[VINTR];
    if (!isKnown || tcsetattr(STDIN_FILENO, TCSANOW, &silent) != 0)
        return fail(ErrorKind::Invalid, "unreadable_input",
                    "Can't hide what is typed: " + qt_error_string() + u'.');

    output.prompt(question);
    QByteArray line = readTypedLine();
    tcsetattr(STDIN_FILENO, TCSANOW, &usual);
    output.note({});
    if (line.endsWith(static_cast<char>(usual.c_cc[VINTR]))) (void)std::raise(SIGINT);
    if (!line.endsWith('\n')) return wrongUsage("Nothing was entered.");
    return line;
}

} // namespace waypost::ctl
