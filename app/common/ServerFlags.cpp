#include "app/common/ServerFlags.h"

#include <CLI/CLI.hpp>

namespace waypost {
namespace {

std::string settingsHelp() {
    QString help =
        "Settings, as --set KEY=VALUE, as variables such as WAYPOST_CACHE_TTL, or in waypost.toml:\n";
    for (const SettingSpec& spec : settingSpecs()) {
        const QString defaultValue =
            spec.defaultValue.isEmpty() ? QString() : " [" + spec.defaultValue + u']';
        help += "  " + spec.key + defaultValue + "\n      " + spec.meaning + u'\n';
    }
    return help.toStdString();
}

} // namespace

tl::expected<SettingsSources, int> parseServerFlags(int argc, char** argv, const std::string& description,
                                                    const std::function<void(CLI::App&)>& addMore) {
    const auto environment = QProcessEnvironment::systemEnvironment();
    std::string dataDir = defaultDataDir(environment).toStdString();
    std::string configFile;
    std::string listen;
    std::vector<std::string> assignments;

    CLI::App app(description);
    app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    app.set_version_flag("--version", "Waypost " WAYPOST_VERSION);
    app.add_option("--data-dir", dataDir, "Where links and settings are kept [" + dataDir + "]")
        ->type_name("DIR");
    app.add_option("--listen", listen, "Short for --set listen=HOST:PORT")->type_name("HOST:PORT");
    app.add_option("--config", configFile, "Settings file [waypost.toml in the data folder]")
        ->type_name("FILE");
    app.add_option("--set", assignments, "Change one setting; repeatable")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false)
        ->take_all();
    if (addMore) addMore(app);
    app.footer(settingsHelp());
    app.failure_message([](const CLI::App* failed, const CLI::Error& error) {
        return withoutCredentials(QString::fromStdString(CLI::FailureMessage::simple(failed, error)))
            .toStdString();
    });
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return tl::unexpected<int>(app.exit(error) == 0 ? 0 : 2);
    }

    SettingsSources sources{
        QString::fromStdString(dataDir), QString::fromStdString(configFile), {}, environment};
    for (const std::string& assignment : assignments)
        sources.assignments << QString::fromStdString(assignment);
    if (app.count("--listen") > 0) sources.assignments << "listen=" + QString::fromStdString(listen);
    return sources;
}

} // namespace waypost
