#include "server/analytics/Agents.h"

#include <QResource>

#include <re2/re2.h>
#include <yaml-cpp/yaml.h>

#include <deque>

namespace waypost {
namespace {

constexpr std::size_t mostKnown = 20'000;

RE2::Options patternOptions() {
    RE2::Options options(RE2::Latin1);
    options.set_log_errors(false);
    options.set_max_mem(1 << 20);
    return options;
}

// The first rule that matches names the family: by its replacement, or else by its first group.
class Families {
public:
    Families(const YAML::Node& rules, const char* replacement) {
        for (const auto& rule : rules) {
            m_patterns.emplace_back(rule["regex"].as<std::string>(), patternOptions());
            m_names.push_back(rule[replacement].as<std::string>("$1"));
        }
    }

    [[nodiscard]] std::string of(const std::string& userAgent) const {
        const auto rule = std::ranges::find_if(
            m_patterns, [&](const RE2& pattern) { return RE2::PartialMatch(userAgent, pattern); });
        if (rule == m_patterns.end()) return {};
        std::string name = m_names[rule - m_patterns.begin()];
        if (std::string group;
            name.find("$1") != std::string::npos && RE2::PartialMatch(userAgent, *rule, &group))
            name.replace(name.find("$1"), 2, group);
        std::erase_if(name, [](char c) { return c < ' ' || c > '~'; });
        return name.substr(0, 40);
    }

private:
    std::deque<RE2> m_patterns;
    std::vector<std::string> m_names;
};

Agent::Kind kindOf(const std::string& userAgent) {
    static const RE2 preview(
        R"((?i)preview|facebookexternalhit|\Awhatsapp/|slack-imgproxy|embedly|iframely|mastodon/|bluesky cardyb|)"
        R"(synapse \(|vkshare|google-pagerenderer|(slack|twitter|discord|telegram|linkedin|reddit)bot)",
        patternOptions());
    // Cubot makes phones.
    static const RE2 bot(R"((?i)(\A|[^u]|\Au|[^c]u)bot\b|crawler|spider|\+https?://|slurp|barkrowler|)"
                         R"(meta-externalagent|googleother|google-(inspectiontool|safety|read-aloud))",
                         patternOptions());
    if (RE2::PartialMatch(userAgent, preview)) return Agent::Kind::Preview;
    return RE2::PartialMatch(userAgent, bot) ? Agent::Kind::Bot : Agent::Kind::Person;
}

// uap-core knows a device's make, but not what kind of thing it is.
std::string deviceOf(const std::string& userAgent) {
    struct Class {
        const char* name;
        RE2 pattern;
    };
    static const std::array<Class, 5> classes{{
        {"tv",
         RE2(R"((?i)smart-?tv|apple ?tv|android tv|googletv|hbbtv|crkey|web0s|roku|playstation|xbox|\bAFT[A-Z])",
             patternOptions())},
        {"tablet", RE2("iPad|Tablet;|Kindle|Silk/", patternOptions())},
        {"phone", RE2("Mobi|iPhone|iPod", patternOptions())},
        {"tablet", RE2(R"(\AMozilla.*Android)", patternOptions())},
        {"desktop", RE2("Windows NT|Macintosh|X11|CrOS", patternOptions())},
    }};
    for (const auto& [name, pattern] : classes)
        if (RE2::PartialMatch(userAgent, pattern)) return name;
    return {};
}

} // namespace

struct Agents::Rules {
    explicit Rules(const YAML::Node& all)
        : browsers(all["user_agent_parsers"], "family_replacement"),
          systems(all["os_parsers"], "os_replacement") {}

    Families browsers;
    Families systems;
};

Agents::Agents() = default;
Agents::~Agents() = default;

Agent Agents::classify(const std::string& userAgent) {
    if (userAgent.empty()) return {};
    if (const auto known = m_known.find(userAgent); known != m_known.end()) return known->second;
    Agent agent{kindOf(userAgent)};
    if (agent.kind != Agent::Kind::Person) return agent;
    agent.device = deviceOf(userAgent);
    if (m_timeLeft <= Duration::zero()) return agent;

    if (!m_rules)
        m_rules = std::make_unique<Rules>(
            YAML::Load(QResource(":/uap-core/regexes.yaml").uncompressedData().toStdString()));
    // By the processor's time, so that a busy machine classifies no fewer.
    const std::chrono::nanoseconds began = threadTime();
    agent.browser = m_rules->browsers.of(userAgent);
    agent.system = m_rules->systems.of(userAgent);
    m_timeLeft -= threadTime() - began;
    if (m_known.size() == mostKnown) m_known.clear();
    m_known.emplace(userAgent, agent);
    return agent;
}

} // namespace waypost
