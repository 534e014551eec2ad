#pragma once

#include "app/ctl/Output.h"
#include "app/ctl/ServerAccess.h"
#include "server/client/Client.h"

#include <QEventLoop>

namespace waypost::ctl {

// What a command works with: the server, one blocking call at a time, and the output.
class Session {
public:
    Session(ServerChoice choice, Output& output) : m_choice(std::move(choice)), m_output(output) {}

    [[nodiscard]] Output& output() const { return m_output; }

    // The server is found at the first use, so that wrong usage is reported with or without one.
    Result<Client*> client();
    // Where the server is reached.
    Result<QUrl> address();
    // What its short URLs are on.
    Result<std::vector<api::Domain>> domains();

    // Makes one of Client's calls, and waits for its answer: call<api::Link>(&Client::showLink, code).
    template <class Answer, class Method, class... Arguments>
    Result<Answer> call(Method method, const Arguments&... arguments) {
        WAYPOST_TRY(Client* const connected, client());
        QEventLoop loop;
        Result<Answer> answer;
        std::invoke(method, *connected, arguments..., &loop, [&](Result<Answer> result) {
            answer = std::move(result);
            loop.quit();
        });
        loop.exec();
        return answer;
    }

private:
    ServerChoice m_choice;
    Output& m_output;
    std::optional<Client> m_client;
    std::optional<std::vector<api::Domain>> m_domains;
};

} // namespace waypost::ctl
