#pragma once

#include "tests/support/Fleet.h"

#include <mutex>

namespace waypost::test {

// Makes links from any number of threads, and remembers those that were acknowledged.
class Ledger {
public:
    // Says whether the node acknowledged it.
    bool create(const Api& node) {
        const QString name = QString::number(++m_attempts);
        const Reply reply = node.call("POST", "/urls", {{"long_url", page(name)}});
        if (reply.status != 201) return false;
        const std::scoped_lock lock(m_mutex);
        m_links.emplace_back(reply["short_code"].toString().toUtf8(), name);
        return true;
    }

    [[nodiscard]] bool growsBy(std::size_t count) const {
        const std::size_t enough = links().size() + count;
        return eventually([&] { return links().size() >= enough; });
    }

    // The first acknowledged link that leads anywhere else on this node, or nothing.
    [[nodiscard]] QString firstLost(const Api& node) const {
        HttpConnection visitor(node.port());
        for (const auto& [code, name] : links())
            if (const QString got = landing(visitor.request("GET", '/' + code)); got != redirectTo(name))
                return QString("%1 to %2 answers %3").arg(QString::fromUtf8(code), page(name), got);
        return {};
    }

private:
    using Links = std::vector<std::pair<QByteArray, QString>>;

    [[nodiscard]] Links links() const {
        const std::scoped_lock lock(m_mutex);
        return m_links;
    }

    std::atomic<int> m_attempts = 0;
    mutable std::mutex m_mutex;
    Links m_links;
};

} // namespace waypost::test
