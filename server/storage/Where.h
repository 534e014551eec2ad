#pragma once

#include "server/storage/Sql.h"

namespace waypost::storage {

// Builds the conditions of a list whose filters are optional. Values only ever go in as parameters.
struct Where {
    std::string text = " WHERE 1 = 1";
    Row parameters;

    void add(const std::string& condition) { text += " AND " + condition; }

    std::string bind(Value value) {
        parameters.push_back(std::move(value));
        return '?' + std::to_string(parameters.size());
    }

    // What follows LIKE, to find `part` anywhere.
    std::string containing(QByteArray part) {
        return bind('%' + part.replace('\\', "\\\\").replace('%', "\\%").replace('_', "\\_") + '%') +
               " ESCAPE '\\'";
    }
};

} // namespace waypost::storage
