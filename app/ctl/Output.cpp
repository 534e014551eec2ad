#include "app/ctl/Output.h"

#include <unistd.h>

#include <cstdio>

namespace waypost::ctl {
namespace {

bool isObeyed(QChar c) {
    // The embeddings, overrides and isolates reorder the text that follows them.
    const bool reorders = (c >= u'\u202A' && c <= u'\u202E') || (c >= u'\u2066' && c <= u'\u2069');
    return reorders || c.category() == QChar::Other_Control || c == QChar::LineSeparator ||
           c == QChar::ParagraphSeparator;
}

} // namespace

QString printable(const QString& text) {
    QString shown;
    shown.reserve(text.size());
    for (const QChar c : text) {
        if (isObeyed(c))
            shown += QString::asprintf("\\u%04x", unsigned{c.unicode()});
        else
            shown += c;
    }
    return shown;
}

void Output::line(const QString& text) {
    writeBytes(printable(text).toUtf8() + '\n');
}

// JSON leaves some control characters raw in its strings. Spelled out, they mean the same to a parser.
void Output::write(const QByteArray& json) {
    QStringList lines = QString::fromUtf8(json).split(u'\n');
    for (QString& text : lines) text = printable(text);
    writeBytes(lines.join(u'\n').toUtf8());
}

// Unlike JSON, CSV has no other spelling for a character, so a file or a pipe gets it untouched.
void Output::writeCsv(const QByteArray& csv) {
    if (isatty(STDOUT_FILENO) == 0)
        writeBytes(csv);
    else
        write(QByteArray(csv).replace("\r\n", "\n"));
}

void Output::writeBytes(const QByteArray& bytes) {
    showForNow({});
    (void)std::fwrite(bytes.constData(), 1, bytes.size(), stdout); // finish() sees a failure
}

void Output::flush() {
    (void)std::fflush(stdout); // finish() sees a failure
}

void Output::showForNow(const QString& text) {
    if (text.isEmpty() && !m_showsPassingNote) return;
    if (isatty(STDERR_FILENO) == 0 || qgetenv("TERM") == "dumb") return;
    m_showsPassingNote = !text.isEmpty();
    flush();
    // Wrapping is off meanwhile: in a narrow window, the line before could not be cleared.
    (void)std::fprintf(stderr, "\r\033[K\033[?7l%s\033[?7h", qUtf8Printable(printable(text)));
}

void Output::prompt(const QString& text) {
    showForNow({});
    flush();
    (void)std::fputs(qUtf8Printable(printable(text)), stderr);
}

void Output::note(const QString& text) {
    showForNow({});
    flush(); // keeps the order where both go to one place
    (void)std::fprintf(stderr, "%s\n", qUtf8Printable(printable(text)));
}

void Output::complain(const QString& text) {
    m_exitStatus = exitFailed;
    note("waypostctl: " + text);
}

void Output::failure(const Error& error, const QString& subject) {
    complain(subject.isEmpty() ? error.detail : subject + ": " + error.detail);
    if (error.code == wrongUsageCode) m_exitStatus = exitWrongUsage;
    if (!m_json) return;
    api::Problem problem = api::Problem::from(error);
    if (error.kind == ErrorKind::Unreachable) problem.title = "Unreachable";
    write(api::toJson(problem) + '\n');
}

int Output::finish() {
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
        complain("Can't write the output: " + qt_error_string() + u'.');
    return m_exitStatus;
}

} // namespace waypost::ctl
