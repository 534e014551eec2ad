#pragma once

#include "server/api/JsonText.h"
#include "server/base/Names.h"
#include "server/base/Time.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QMap>

#include <limits>
#include <optional>
#include <vector>

// Each API type names its fields once, for both directions and both ends:
//
//     static void fields(auto& self, auto&& field) { field("long_url", self.longUrl); }
//
// An empty std::optional is null. A missing field keeps its default.
namespace waypost::api {

// A field of an edit: left out, null to clear it, or a new value.
template <class T> struct Change {
    bool given = false;
    std::optional<T> value;

    static Change to(std::optional<T> value) { return {true, std::move(value)}; }
};

// The server refuses a field it doesn't know, since it is probably a typo. A client skips it, since
// it is probably from a newer server.
enum class UnknownFields : std::uint8_t { Refuse, Skip };

// One JSON object, nested at most 32 deep.
Result<QJsonObject> parseObject(const QByteArray& text);
QByteArray serialise(const QJsonObject& object);

namespace detail {

template <class T, template <class...> class Template> inline constexpr bool is = false;
template <template <class...> class Template, class... Args>
inline constexpr bool is<Template<Args...>, Template> = true;

template <class T> bool isGiven(const T& member) {
    if constexpr (is<T, Change>) return member.given;
    return true;
}

template <class T> void appendScalar(std::string& json, const T& value) {
    if constexpr (std::is_null_pointer_v<T>)
        json += "null";
    else if constexpr (std::is_same_v<T, bool>)
        json += value ? "true" : "false";
    else if constexpr (std::is_integral_v<T>)
        json += std::to_string(value);
    else if constexpr (std::is_enum_v<T>)
        text::append(json, nameOf(value));
    else if constexpr (std::is_same_v<T, Time>)
        text::append(json, formatTime(value));
    else
        text::append(json, value);
}

tl::unexpected<Error> wrongType(const QString& field, const QString& expected);
tl::unexpected<Error> unknownField(const QString& field, const QStringList& known);

} // namespace detail

template <class T> QJsonValue encode(const T& value) {
    if constexpr (detail::is<T, std::optional>) {
        return value ? encode(*value) : QJsonValue(QJsonValue::Null);
    } else if constexpr (detail::is<T, Change>) {
        return value.given ? encode(value.value) : QJsonValue(QJsonValue::Undefined);
    } else if constexpr (detail::is<T, std::vector>) {
        QJsonArray array;
        for (const auto& item : value) array.append(encode(item));
        return array;
    } else if constexpr (detail::is<T, QMap>) {
        QJsonObject object;
        for (const auto& [key, item] : value.asKeyValueRange()) object.insert(key, encode(item));
        return object;
    } else if constexpr (std::is_enum_v<T>) {
        return nameOf(value);
    } else if constexpr (std::is_same_v<T, Time>) {
        return formatTime(value);
    } else if constexpr (std::is_constructible_v<QJsonValue, T>) {
        return value;
    } else {
        QJsonObject object;
        T::fields(value, [&](const char* name, const auto& member) {
            object.insert(QLatin1String(name), encode(member));
        });
        return object;
    }
}

template <class T>
Result<void> decodeInto(T& target, const QJsonValue& json, UnknownFields unknown, QLatin1String name);

namespace detail {

template <class T> Result<void> decodeFields(T& target, const QJsonObject& object, UnknownFields unknown) {
    Result<void> outcome;
    qsizetype matched = 0;
    T::fields(target, [&](const char* name, auto& member) {
        const QJsonValue json = object.value(QLatin1String(name));
        if (json.isUndefined()) return;
        ++matched;
        if (outcome) outcome = decodeInto(member, json, unknown, QLatin1String(name));
    });
    if (unknown == UnknownFields::Skip || matched == object.size()) return outcome;

    QStringList known;
    T::fields(target, [&](const char* name, auto& /*member*/) { known << QLatin1String(name); });
    auto stranger = object.begin();
    while (known.contains(stranger.key())) ++stranger;
    return unknownField(stranger.key(), known);
}

template <class T> Result<void> decodeScalar(T& target, const QJsonValue& json, QLatin1String name) {
    if constexpr (std::is_enum_v<T>) {
        const auto value = fromName<T>(json.toString());
        if (!value) return wrongType(name, "one of " + namesOf(T{}).join(", "));
        target = *value;
    } else if constexpr (std::is_same_v<T, Time>) {
        const auto time = parseTime(json.toString());
        if (!time) return wrongType(name, "an RFC 3339 time");
        target = *time;
    } else if constexpr (std::is_same_v<T, QString>) {
        if (!json.isString()) return wrongType(name, "a string");
        target = json.toString();
    } else if constexpr (std::is_same_v<T, bool>) {
        if (!json.isBool()) return wrongType(name, "true or false");
        target = json.toBool();
    } else if constexpr (std::is_integral_v<T>) {
        const qint64 number = json.toInteger(0);
        if (number != json.toInteger(1) || !std::in_range<T>(number))
            return wrongType(name, "a whole number");
        target = static_cast<T>(number);
    } else {
        if (!json.isDouble()) return wrongType(name, "a number");
        target = json.toDouble();
    }
    return {};
}

} // namespace detail

template <class T>
Result<void> decodeInto(T& target, const QJsonValue& json, UnknownFields unknown, QLatin1String name) {
    if constexpr (detail::is<T, std::optional>) {
        if (!json.isNull()) return decodeInto(target.emplace(), json, unknown, name);
        target.reset();
    } else if constexpr (detail::is<T, Change>) {
        target.given = true;
        return decodeInto(target.value, json, unknown, name);
    } else if constexpr (detail::is<T, std::vector>) {
        if (!json.isArray()) return detail::wrongType(name, "a list");
        const QJsonArray items = json.toArray();
        for (const auto& item : items) WAYPOST_CHECK(decodeInto(target.emplace_back(), item, unknown, name));
    } else if constexpr (std::is_same_v<T, QJsonValue>) {
        target = json;
    } else if constexpr (std::is_scalar_v<T> || std::is_same_v<T, Time> || std::is_same_v<T, QString>) {
        return detail::decodeScalar(target, json, name);
    } else {
        if (!json.isObject()) return detail::wrongType(name, "an object");
        const QJsonObject object = json.toObject();
        if constexpr (detail::is<T, QMap>) {
            for (auto item = object.begin(); item != object.end(); ++item)
                WAYPOST_CHECK(decodeInto(target[item.key()], item.value(), unknown, name));
        } else {
            return detail::decodeFields(target, object, unknown);
        }
    }
    return {};
}

template <class T> Result<T> decode(const QJsonValue& json, UnknownFields unknown) {
    T value{};
    WAYPOST_CHECK(decodeInto(value, json, unknown, QLatin1String()));
    return value;
}

// The same JSON as encode() gives, as text.
template <class T> void appendJson(std::string& json, const T& value) {
    const auto separate = [&json] {
        if (json.back() != '[' && json.back() != '{') json += ',';
    };
    if constexpr (detail::is<T, std::optional>) {
        value ? appendJson(json, *value) : appendJson(json, nullptr);
    } else if constexpr (detail::is<T, Change>) {
        appendJson(json, value.value);
    } else if constexpr (detail::is<T, std::vector>) {
        json += '[';
        for (const auto& item : value) {
            separate();
            appendJson(json, item);
        }
        json += ']';
    } else if constexpr (detail::is<T, QMap>) {
        json += '{';
        for (const auto& [key, item] : value.asKeyValueRange()) {
            separate();
            text::append(json, key);
            appendJson(json += ':', item);
        }
        json += '}';
    } else if constexpr (requires { T::fields(value, [](const char*, const auto&) {}); }) {
        json += '{';
        T::fields(value, [&](const char* name, const auto& member) {
            if (!detail::isGiven(member)) return;
            separate();
            appendJson(json.append(1, '"').append(name).append("\":"), member);
        });
        json += '}';
    } else {
        detail::appendScalar(json, value);
    }
}

template <class T> QByteArray toJson(const T& value) {
    std::string json;
    appendJson(json, value);
    return QByteArray::fromStdString(json);
}

template <class T> Result<T> fromJson(const QByteArray& text, UnknownFields unknown) {
    WAYPOST_TRY(const QJsonObject object, parseObject(text));
    return decode<T>(object, unknown);
}

template <class Item> struct Page {
    static constexpr int defaultSize = 50;
    static constexpr int maxSize = 1000;

    std::vector<Item> items;
    std::optional<QString> nextCursor;

    static void fields(auto& self, auto&& field) {
        field("items", self.items);
        field("next_cursor", self.nextCursor);
    }
};

// A request or an answer with nothing to say.
struct Empty {
    static void fields(auto& /*self*/, auto&& /*field*/) {}
};

} // namespace waypost::api
