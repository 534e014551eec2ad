#pragma once

#include "server/base/Result.h"

#include <QStringList>

#include <functional>
#include <memory>
#include <optional>

namespace CLI { // NOLINT(readability-identifier-naming)
class App;
} // namespace CLI

namespace waypost::ctl {

class Session;

using Action = std::function<Result<void>(Session&)>;

// What is accepted at one place on the command line. Parsing fills in the targets.
// It keeps CLI11, which is slow to compile, out of every command's file.
class Syntax {
public:
    Syntax(CLI::App& app, Action& chosen) : m_app(&app), m_chosen(&chosen) {}

    // A word that further commands follow, as in "key create".
    Syntax group(const char* name, const char* help) const;
    Syntax command(const char* name, const char* help, Action action) const;
    // Also makes the command's options, which live as long as the command line.
    template <class Options>
    std::pair<Syntax, Options&> command(const char* name, const char* help,
                                        Result<void> (*run)(Session&, const Options&)) const {
        auto options = std::make_shared<Options>();
        return {command(name, help, [run, options](Session& session) { return run(session, *options); }),
                *options};
    }

    void flag(const char* names, bool& target, const char* help) const;
    void option(const char* names, const char* valueName, std::optional<QString>& target,
                const char* help) const;
    // Refuses a blank value, such as an unset shell variable gives, which would mean "any" or "none".
    void filledOption(const char* names, const char* valueName, std::optional<QString>& target,
                      const char* help) const;
    void filledOption(const char* names, const char* valueName, QString& target, const char* help) const;
    void repeatedOption(const char* names, const char* valueName, QStringList& target,
                        const char* help) const;
    void choice(const char* names, const QStringList& choices, std::optional<QString>& target,
                const char* help) const;
    void number(const char* names, int least, int most, std::optional<int>& target, const char* help) const;

    void argument(const char* name, QString& target, const char* help) const;
    void optionalArgument(const char* name, QString& target, const char* help) const;
    void optionalFilledArgument(const char* name, QString& target, const char* help) const;
    void arguments(const char* name, QStringList& target, const char* help) const; // at least one

private:
    CLI::App* m_app;
    Action* m_chosen;
    bool m_isCommand = false; // so a further command may follow, but need not
};

// Gives the action of the command that was named. After --help, --version or wrong usage, it has
// said what there is to say, and gives the status to exit with instead.
tl::expected<Action, int> parseCommandLine(int argc, char** argv,
                                           const std::function<void(const Syntax&)>& declare);

} // namespace waypost::ctl
