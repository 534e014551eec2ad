#pragma once

#include "server/base/Clock.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include <memory>
#include <string>

namespace waypost {

// What a User-Agent header says. A name is empty where it says nothing.
struct Agent {
    enum class Kind : std::uint8_t {
        Person,
        Bot,
        Preview, // fetches a link to show it in a chat or a feed
    };

    Kind kind{};
    std::string browser;
    std::string system;
    std::string device;
};

// Classifies user agents with uap-core's rules, and remembers the answers. For one thread.
//
// Whether a visit counts as a click is decided by a short list of our own: uap-core takes many
// scripts for spiders, and its rules are too slow to run for every made-up agent of a flood.
class Agents {
public:
    Agents();
    ~Agents();
    Q_DISABLE_COPY_MOVE(Agents)

    // Allows this much time for uap-core's rules. Once it is used up, new agents get no browser or system.
    void allow(Duration time) { m_timeLeft = time; }
    Agent classify(const std::string& userAgent);

private:
    struct Rules;

    std::unique_ptr<Rules> m_rules; // read when first needed
    std::chrono::nanoseconds m_timeLeft{};
    boost::unordered_flat_map<std::string, Agent> m_known;
};

} // namespace waypost
