#include "server/http/Request.h"

#include "server/base/Bytes.h"

#include <QByteArrayList>

namespace waypost::http {

bool Request::isNamed(const Field& field, std::string_view name) const {
    return equalsIgnoringCase({m_text.data() + field.start, field.nameSize}, name);
}

std::string_view Request::valueOf(const Field& field) const {
    return {m_text.data() + field.start + field.nameSize, field.valueSize};
}

std::string_view Request::header(std::string_view name) const {
    for (const Field& field : m_fields)
        if (isNamed(field, name)) return valueOf(field);
    return {};
}

QByteArray Request::headerList(std::string_view name) const {
    QByteArrayList values;
    for (const Field& field : m_fields)
        if (isNamed(field, name)) values << toBytes(valueOf(field));
    return values.join(',');
}

void Request::addHeader(std::string_view name, std::string_view value) {
    m_fields.push_back({static_cast<quint32>(m_text.size()), static_cast<quint32>(name.size()),
                        static_cast<quint32>(value.size())});
    m_text.append(name).append(value);
}

void Request::clear() {
    // An idle connection keeps room for a browser's request, and no more.
    constexpr std::size_t keptBytes = 2048;
    const bool outsized = m_text.capacity() > keptBytes || target.capacity() > keptBytes ||
                          method.capacity() > keptBytes || m_fields.capacity() * sizeof(Field) > keptBytes;
    if (outsized) const Request released = std::move(*this);
    method.clear();
    target.clear();
    body.clear();
    isHttp10 = false;
    keepAlive = true;
    m_text.clear();
    m_fields.clear();
}

} // namespace waypost::http
