#include "server/base/SettingsSources.h"

#include "server/base/Bytes.h"

#include <QDir>
#include <QFile>
#include <QStandardPaths>

#include <toml++/toml.h>

#include <algorithm>

namespace waypost {
namespace {

struct Assignment {
    QString key;
    QString text;
    QString origin;
};
using Assignments = std::vector<Assignment>;

auto refuse(const QString& detail, const QString& key = {}) {
    return fail(ErrorKind::Invalid, "invalid_setting", withoutCredentials(detail), withoutCredentials(key));
}

// Values are handed on as text, so that one parser serves the file, the environment and flags.
QString textOf(const toml::node& node) {
    if (const auto* items = node.as_array()) {
        QStringList texts;
        for (const toml::node& item : *items) texts << textOf(item);
        return texts.join(u',');
    }
    if (const auto* text = node.as_string()) return toText(text->get());
    std::ostringstream written;
    node.visit([&](const auto& value) { written << value; });
    return toText(written.str());
}

void flatten(const toml::table& table, const QString& prefix, const QString& path, Assignments& found) {
    for (const auto& [name, node] : table) {
        const QString key = prefix + toText(name.str());
        if (const auto* section = node.as_table())
            flatten(*section, key + u'.', path, found);
        else
            found.push_back(
                {key, textOf(node), path + ", line " + QString::number(node.source().begin.line)});
    }
}

Result<void> readFile(const SettingsSources& sources, Assignments& found) {
    const bool named = !sources.configFile.isEmpty();
    QFile file(named ? sources.configFile : QDir(sources.dataDir).filePath("waypost.toml"));
    if (!named && !file.exists()) return {};
    if (!file.open(QIODevice::ReadOnly))
        return refuse("Can't read " + file.fileName() + ": " + file.errorString() + u'.');
    try {
        // QTextStream takes off a byte order mark, and follows it.
        flatten(toml::parse(QTextStream(&file).readAll().toStdString()), {}, file.fileName(), found);
    } catch (const toml::parse_error& error) {
        return refuse(QString("%1, line %2, is not valid TOML: %3. Text, such as \"1h\", needs quotes.")
                          .arg(file.fileName(), QString::number(error.source().begin.line),
                               toText(error.description())));
    }
    return {};
}

// Other programs put names under WAYPOST_ too (Kubernetes adds WAYPOST_PORT), so an unknown one
// counts as a mistaken setting only if it begins as a setting does.
Result<void> readEnvironment(const QProcessEnvironment& environment, Assignments& found) {
    constexpr qsizetype tellingLength = std::string_view("WAYPOST_").size() + 4;
    const auto& specs = settingSpecs();
    for (const QString& name : environment.keys()) {
        if (!name.startsWith("WAYPOST_") || name == "WAYPOST_DATA_DIR") continue;
        const auto spec = std::ranges::find(specs, name, &SettingSpec::environmentName);
        const auto resembles = [&](const SettingSpec& other) {
            return name.startsWith(other.environmentName().left(tellingLength));
        };
        if (spec != specs.end())
            found.push_back({spec->key, environment.value(name), "the variable " + name});
        else if (std::ranges::any_of(specs, resembles))
            return refuse("The variable " + name + " names no setting. --help lists them.");
    }
    return {};
}

Result<void> readFlags(const QStringList& assignments, Assignments& found) {
    for (const QString& assignment : assignments) {
        const qsizetype equals = assignment.indexOf(u'=');
        if (equals < 0) return refuse("--set takes KEY=VALUE, and \"" + assignment + R"(" has no "=".)");
        found.push_back({assignment.left(equals).trimmed(), assignment.mid(equals + 1), "the command line"});
    }
    return {};
}

} // namespace

Result<Settings> loadSettings(const SettingsSources& sources) {
    Assignments assignments;
    WAYPOST_CHECK(readFile(sources, assignments));
    WAYPOST_CHECK(readEnvironment(sources.environment, assignments));
    WAYPOST_CHECK(readFlags(sources.assignments, assignments));

    Settings settings = Settings::defaults();
    const auto& specs = settingSpecs();
    for (const auto& [key, text, origin] : assignments) {
        const auto spec = std::ranges::find(specs, key, &SettingSpec::key);
        if (spec == specs.end())
            return refuse(
                QString("There is no setting \"%1\" (from %2). --help lists them.").arg(key, origin), key);
        if (const auto applied = spec->apply(settings, text.trimmed()); !applied)
            return refuse(QString("Bad value for %1 (from %2). %3").arg(key, origin, applied.error().detail),
                          key);
    }
    WAYPOST_CHECK(settings.check());
    return settings;
}

QString defaultDataDir(const QProcessEnvironment& environment) {
    const QString chosen = environment.value("WAYPOST_DATA_DIR");
    return chosen.isEmpty()
               ? QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/waypost"
               : chosen;
}

} // namespace waypost
