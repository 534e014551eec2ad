#pragma once

#include "app/ctl/Output.h"
#include "server/client/Client.h"

#include <QEventLoop>

namespace waypost::ctl {

// What a command works with: the server, one blocking call at a time, and the output.
class Session {
public:
    Session(std::optional<QString> dataDir, Output& output)
        : m_dataDir(std::move(dataDir)), m_output(output) {}

    [[nodiscard]] Output& output() const { return m_output; }

    // Where the server is reached.
    Result<QUrl> address();
    // What its short URLs start with.
    Result<QUrl> baseUrl();

    // Makes one of Client's calls, and waits for its answer: call<api::Link>(&Client::showLink, code).
    template <class Answer, class Method, class... Arguments>
    Result<Answer> call(Method method, const Arguments&... arguments) {
        WAYPOST_CHECK(connect());
        QEventLoop loop;
        Result<Answer> answer;
        std::invoke(method, *m_client, arguments..., &loop, [&](Result<Answer> result) {
            answer = std::move(result);
            loop.quit();
        });
        loop.exec();
        return answer;
    }

private:
    // Left until the first call, so that wrong usage is reported with or without a server.
    Result<void> connect();

    std::optional<QString> m_dataDir;
    Output& m_output;
    std::optional<Client> m_client;
    std::optional<QUrl> m_baseUrl;
};

} // namespace waypost::ctl
