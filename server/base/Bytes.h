#pragma once

#include <QByteArray>
#include <QString>

#include <string_view>

// The path of a cached redirect works on std::string_view, and the rest on Qt's strings.
namespace waypost {

inline std::string_view viewOf(const QByteArray& bytes) {
    return {bytes.constData(), static_cast<std::size_t>(bytes.size())};
}

inline QByteArray toBytes(std::string_view view) {
    return {view.data(), static_cast<qsizetype>(view.size())};
}

inline QString toText(std::string_view utf8) {
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

inline bool equalsIgnoringCase(std::string_view a, std::string_view b) {
    return a.size() == b.size() && QByteArrayView(a).compare(QByteArrayView(b), Qt::CaseInsensitive) == 0;
}

} // namespace waypost
