#include "app/ctl/Output.h"

#include <cstdio>

namespace waypost::ctl {
namespace {

bool isObeyed(QChar c) {
    // The embeddings, overrides and isolates reorder the text that follows them.
    const bool reorders = (c >= u'\u202A' && c <= u'\u202E') || (c >= u'\u2066' && c <= u'\u2069');
    return reorders || c.category() == QChar::Other_Control || c == QChar::LineSeparator ||
           c == QChar::ParagraphSeparator;
}

void put(const QString& text) {
    const QByteArray bytes = text.toUtf8();
    (void)std::fwrite(bytes.constData(), 1, bytes.size(), stdout); // finish() sees a failure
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
    put(printable(text) + u'\n');
}

// JSON leaves some control characters raw in its strings. Spelled out, they mean the same to a parser.
void Output::write(const QByteArray& json) {
    QStringList lines = QString::fromUtf8(json).split(u'\n');
    for (QString& text : lines) text = printable(text);
    put(lines.join(u'\n'));
}

void Output::flush() {
    (void)std::fflush(stdout); // finish() sees a failure
}

void Output::note(const QString& text) {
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
