#pragma once

#include "server/api/LinkTypes.h"
#include "server/api/OpsTypes.h"
#include "server/base/MailSettings.h"

namespace waypost {

// Plain text only, so a title can't be markup. It is an outbox row's payload.
struct Mail {
    QString to;
    QString subject;
    QString text;

    static void fields(auto& self, auto&& field) {
        field("to", self.to);
        field("subject", self.subject);
        field("text", self.text);
    }

    // With several links, a mail lists only their short URLs. So erasing one need not find that mail.
    static Mail linksCreated(const QString& to, const std::vector<api::Link>& links);
    static Mail linksExpiring(const QString& to, const std::vector<api::Link>& links);
    static Mail alert(const QString& to, const api::Alert& alert, bool raised, const QString& baseUrl);
    static Mail test(const QString& to, const QString& baseUrl);

    // Each is the same at every attempt.
    [[nodiscard]] QByteArray forSmtp(const Sender& from, const QByteArray& id, Time createdAt) const;
    [[nodiscard]] QByteArray forApi(const Sender& from) const;
};

} // namespace waypost
