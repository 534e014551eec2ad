#pragma once

#include "tests/support/Http.h"

#include <QStringList>

// Answers boiled down to text, so that one comparison checks several things and shows them all when it fails.
namespace waypost::test {

// The status, then a problem's code and field: "201", "409 alias_taken custom_alias".
QString outcome(const Reply& reply);

// The values of the fields named, as in valuesOf(link, "status version title") == "active 1 null".
// A dot leads into an object or a list: "items.0.link.status". A field that isn't there is "missing".
QString valuesOf(const QJsonValue& json, const QString& fields);
QString valuesOf(const Reply& reply, const QString& fields);

// One field of each of a list's items, with spaces between.
QString eachItem(const Reply& list, const QString& field);

// What a visitor gets: "302 https://example.org/", "410".
QString landing(const Reply& reply);

// One line of /metrics, named with its labels, or -1.
double metricValue(const Api& server, const QByteArray& name);

Headers bearer(const QString& key);

// Ends the test if the text is not a JSON object. Single quotes stand for double ones, because moc takes
// the "//" of a URL in a raw string for a comment.
QJsonObject jsonObject(const QString& text);

} // namespace waypost::test
