#include "app/ctl/Syntax.h"

#include "app/ctl/Outcome.h"

#include <CLI/CLI.hpp>

namespace waypost::ctl {
namespace {

template <class Text> CLI::Option* addText(CLI::App& app, const char* names, Text& target, const char* help) {
    return app.add_option_function<std::string>(
        names, [&target](const std::string& text) { target = QString::fromStdString(text); }, help);
}

CLI::Option* addTexts(CLI::App& app, const char* names, QStringList& target, const char* help) {
    const auto keep = [&target](const std::vector<std::string>& words) {
        for (const std::string& word : words) target << QString::fromStdString(word);
    };
    return app.add_option_function<std::vector<std::string>>(names, keep, help);
}

CLI::Option* refuseBlank(CLI::Option* option) {
    return option->check([](const std::string& word) {
        return std::string(QString::fromStdString(word).trimmed().isEmpty() ? "must not be empty" : "");
    });
}

// An unset shell variable would otherwise leave a gap in a route's path, and so ask for another route.
CLI::Option* requireText(CLI::Option* argument) {
    return refuseBlank(argument->type_name("")->required());
}

// CLI11 answers a mistyped command with "A subcommand is required", and doesn't name the word.
std::string explain(const CLI::App* app, const CLI::Error& error) {
    const std::vector<std::string> unknown = app->remaining(true);
    std::string path = app->get_name();
    for (; !app->get_subcommands().empty(); app = app->get_subcommands().front())
        path += ' ' + app->get_subcommands().front()->get_name();
    const std::string cause = unknown.empty() ? error.what() : "Did not expect \"" + unknown.front() + '"';
    return "waypostctl: " + cause + ". See \"" + path + " --help\".\n";
}

// Or else "cache --node a flush" would flush every node.
void refuseOwnOptions(const CLI::App& app) {
    for (const CLI::Option* option : app.get_options())
        if (option->count() > 0)
            throw CLI::ValidationError(option->get_name() + " here is for the report, not for \"" +
                                       app.get_subcommands().front()->get_name() + '"');
}

} // namespace

Syntax Syntax::group(const char* name, const char* help) const {
    m_app->require_subcommand(m_isCommand ? 0 : 1, 1);
    return {*m_app->add_subcommand(name, help)->require_subcommand(0, 0), *m_chosen};
}

Syntax Syntax::command(const char* name, const char* help, Action action) const {
    Syntax syntax = group(name, help);
    syntax.m_isCommand = true;
    syntax.m_app->callback([app = syntax.m_app, chosen = m_chosen, action = std::move(action)] {
        if (app->get_subcommands().empty())
            *chosen = action;
        else
            refuseOwnOptions(*app);
    });
    return syntax;
}

void Syntax::flag(const char* names, bool& target, const char* help) const {
    // Or else "--password=0" would be read as "no password".
    m_app->add_flag(names, target, help)->disable_flag_override();
}

void Syntax::option(const char* names, const char* valueName, std::optional<QString>& target,
                    const char* help) const {
    addText(*m_app, names, target, help)->type_name(valueName);
}

void Syntax::filledOption(const char* names, const char* valueName, std::optional<QString>& target,
                          const char* help) const {
    refuseBlank(addText(*m_app, names, target, help)->type_name(valueName));
}

void Syntax::filledOption(const char* names, const char* valueName, QString& target, const char* help) const {
    refuseBlank(addText(*m_app, names, target, help)->type_name(valueName));
}

void Syntax::repeatedOption(const char* names, const char* valueName, QStringList& target,
                            const char* help) const {
    addTexts(*m_app, names, target, help)->type_name(valueName)->allow_extra_args(false);
}

void Syntax::choice(const char* names, const QStringList& choices, std::optional<QString>& target,
                    const char* help) const {
    std::vector<std::string> members;
    for (const QString& member : choices) members.push_back(member.toStdString());
    addText(*m_app, names, target, help)->type_name("NAME")->check(CLI::IsMember(members));
}

void Syntax::number(const char* names, int least, int most, std::optional<int>& target,
                    const char* help) const {
    m_app->add_option(names, target, help)->type_name("N")->check(CLI::Range(least, most).description(""));
}

void Syntax::argument(const char* name, QString& target, const char* help) const {
    requireText(addText(*m_app, name, target, help));
}

void Syntax::optionalArgument(const char* name, QString& target, const char* help) const {
    addText(*m_app, name, target, help)->type_name("");
}

void Syntax::optionalFilledArgument(const char* name, QString& target, const char* help) const {
    refuseBlank(addText(*m_app, name, target, help)->type_name(""));
}

void Syntax::arguments(const char* name, QStringList& target, const char* help) const {
    requireText(addTexts(*m_app, name, target, help));
}

tl::expected<Action, int> parseCommandLine(int argc, char** argv,
                                           const std::function<void(const Syntax&)>& declare) {
    CLI::App app("Manages the links of a Waypost server.", "waypostctl");
    app.set_version_flag("--version", "Waypost " WAYPOST_VERSION);
    app.footer("Every command takes --json, --data-dir and --allow-http. It talks to the server at "
               "WAYPOST_URL with\n"
               "the key in WAYPOST_KEY, or else to the server that runs on the data folder.");
    app.failure_message(explain);
    app.fallthrough(); // so that the global options may follow a command

    Action chosen;
    declare(Syntax(app, chosen));
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return tl::unexpected<int>(app.exit(error) == 0 ? exitDone : exitWrongUsage);
    }
    return chosen;
}

} // namespace waypost::ctl
