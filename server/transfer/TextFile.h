#pragma once

#include "server/base/Result.h"

#include <QFile>
#include <QStringConverter>

#include <string>

namespace waypost::transfer {

// A window that moves over a file of any size, and shows it as UTF-8 with "\n" at the end of each line.
class TextFile {
public:
    static constexpr std::size_t windowBytes = 256 * 1024;

    Result<void> open(const QString& path, const QString& encoding);

    // At least windowBytes, or else all that is left. It is valid until the next call.
    Result<std::string_view> ahead();
    void skip(std::size_t bytes);
    Result<void> skipLine();
    // Of what lies ahead, from 1.
    [[nodiscard]] qint64 line() const { return m_line; }

private:
    Result<void> readBlock();
    [[nodiscard]] tl::unexpected<Error> unreadable() const;

    QFile m_file;
    QStringDecoder m_decoder;
    QStringEncoder m_encoder{QStringConverter::Utf8};
    std::string m_text;
    std::size_t m_position = 0;
    qint64 m_line = 1;
    bool m_endedInReturn = false;
    bool m_isAtEnd = false;
};

} // namespace waypost::transfer
