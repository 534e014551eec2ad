#pragma once

#include "server/api/Json.h"

namespace waypost::api {

// An Error on the wire, as RFC 9457 has it.
struct Problem {
    int status = 0;
    QString title;
    QString code;
    QString detail;
    Change<QString> field; // left out unless one is at fault

    static Problem from(const Error& error);
    [[nodiscard]] Error toError() const;

    static void fields(auto& self, auto&& field) {
        field("status", self.status);
        field("title", self.title);
        field("code", self.code);
        field("detail", self.detail);
        field("field", self.field);
    }
};

// The words that HTTP puts after a status.
std::string_view reasonPhrase(int status);

} // namespace waypost::api
