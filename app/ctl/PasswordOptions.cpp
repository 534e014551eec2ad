#include "app/ctl/PasswordOptions.h"

#include "app/ctl/Questions.h"

#include <QFile>
#include <QStringDecoder>

namespace waypost::ctl {
namespace {

Result<QByteArray> askTwice(Output& output) {
    WAYPOST_TRY(QByteArray first, askSecret(output, "The link's password: "));
    WAYPOST_TRY(const QByteArray second, askSecret(output, "The same again: "));
    if (first != second) return wrongUsage("The two passwords differ.");
    return first;
}

// Without a path, standard input.
Result<QByteArray> readStartOf(const std::optional<QString>& path) {
    constexpr qint64 longerThanAnyPassword = 64 * 1024;
    QFile file(path.value_or(QString()));
    const bool isOpen = path ? file.open(QIODevice::ReadOnly) : file.open(stdin, QIODevice::ReadOnly);
    QByteArray bytes = isOpen ? file.read(longerThanAnyPassword) : QByteArray();
    if (file.error() == QFile::NoError) return bytes;
    return fail(ErrorKind::Invalid, "unreadable_input",
                "Can't read the password from " + path.value_or(QString("standard input")) + ": " +
                    file.errorString() + u'.');
}

} // namespace

void PasswordOptions::declare(const Syntax& syntax) {
    syntax.flag("--password", fromInput, "Protect it with a password, asked for or read from standard input");
    syntax.filledOption("--password-file", "FILE", file, "Protect it with the password in this file");
}

Result<std::optional<QString>> PasswordOptions::read(Output& output) const {
    if (!isGiven()) return std::nullopt;
    if (fromInput && file) return wrongUsage("Give --password or --password-file, not both.");
    WAYPOST_TRY(const QByteArray bytes, fromInput&& canAsk() ? askTwice(output) : readStartOf(file));

    QStringDecoder decode(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8),
                          QStringConverter::Flag::Stateless);
    QString password = decode(bytes);
    if (decode.hasError()) return wrongUsage("The password is not UTF-8 text.");
    // Spaces are part of it.
    while (password.endsWith(u'\n') || password.endsWith(u'\r')) password.chop(1);
    if (password.isEmpty()) return wrongUsage("The password is empty.");
    return password;
}

} // namespace waypost::ctl
