#pragma once

#include "server/base/Address.h"

#include <QByteArray>

#include <string>
#include <vector>

namespace waypost::http {

// A connection parses each request into the same object, so a cached redirect allocates nothing.
class Request {
public:
    Address peer;
    std::string method;
    std::string target; // path and query, as sent
    QByteArray body;
    bool isHttp10 = false;
    bool keepAlive = true;

    [[nodiscard]] std::string_view path() const {
        return std::string_view(target).substr(0, target.find('?'));
    }
    [[nodiscard]] std::string_view query() const {
        return std::string_view(target).substr(std::min(path().size() + 1, target.size()));
    }
    [[nodiscard]] bool isHead() const { return method == "HEAD"; }

    // The value, or nothing. Names are in any letter case.
    [[nodiscard]] std::string_view header(std::string_view name) const;
    // The values of a header that may come on several lines, joined by commas.
    [[nodiscard]] QByteArray headerList(std::string_view name) const;
    void addHeader(std::string_view name, std::string_view value);

    void clear();

private:
    struct Field {
        quint32 start;
        quint32 nameSize;
        quint32 valueSize;
    };
    [[nodiscard]] bool isNamed(const Field& field, std::string_view name) const;
    [[nodiscard]] std::string_view valueOf(const Field& field) const;

    std::string m_text;
    std::vector<Field> m_fields;
};

} // namespace waypost::http
