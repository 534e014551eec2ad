#pragma once

#include <QStringList>

#include <optional>

// An enum gets its spelling in JSON, SQL and settings from one function beside it,
// `QStringList namesOf(Enum)`, which lists the names in the order of the values.
namespace waypost {

template <class Enum> QString nameOf(Enum value) {
    static const QStringList names = namesOf(Enum{});
    return names.at(static_cast<qsizetype>(value));
}

template <class Enum> std::optional<Enum> fromName(const QString& name) {
    const qsizetype index = namesOf(Enum{}).indexOf(name);
    return index < 0 ? std::nullopt : std::optional(static_cast<Enum>(index));
}

} // namespace waypost
