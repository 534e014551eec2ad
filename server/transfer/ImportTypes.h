#pragma once

#include "server/api/Json.h"
#include "server/transfer/Field.h"

namespace waypost::transfer {

// How to read 01/02/2024.
enum class DateOrder : std::uint8_t { DayFirst, MonthFirst };

inline QStringList namesOf(DateOrder /*tag*/) {
    return {"day-first", "month-first"};
}

// The options that settle what a file leaves open. An Error's `field`, and a Note's `option`, holds one of
// these names where that option is the remedy. Each client adds what it calls the option.
namespace option {
inline constexpr QLatin1String dateOrder("date_order");
inline constexpr QLatin1String encoding("encoding");
inline constexpr QLatin1String timeZone("time_zone");
inline constexpr QLatin1String columns("columns");
} // namespace option

struct ImportOptions {
    QString path; // a regular file, since it is read twice
    bool dryRun = false;
    std::optional<DateOrder> dateOrder; // by default, what the file's other dates prove
    QString encoding;                   // such as windows-1252; by default UTF-8, or what a BOM says
    QString timeZone;                   // of times without one, such as Europe/Paris; by default UTC
    QMap<QString, Field> columns;       // by heading in any letter case, or by number from "1"
};

struct Column {
    QString heading; // empty in a file without a header
    Field field{};
    QString example; // its first value

    static void fields(auto& self, auto&& field) {
        field("heading", self.heading);
        field("field", self.field);
        field("example", self.example);
    }
};

// Something that the import decided, and that its user should know.
struct Note {
    QString text;
    QString option; // if one would change it

    static void fields(auto& self, auto&& field) {
        field("text", self.text);
        field("option", self.option);
    }
};

struct Refusal {
    qint64 line = 0; // where the row starts, from 1
    QString code;    // of the link, if the row has one
    QString cause;

    static void fields(auto& self, auto&& field) {
        field("line", self.line);
        field("short_code", self.code);
        field("cause", self.cause);
    }
};

// In a dry run, the counts are of what would happen.
struct ImportReport {
    QString format; // "Shlink", "Kutt", "spreadsheet" and so on
    std::vector<Column> columns;
    qint64 rows = 0; // in the whole file; 0 until it has been surveyed
    qint64 rowsDone = 0;
    // These three count links, of which a row may hold several.
    qint64 created = 0;
    qint64 existing = 0; // there already, with the same destination
    qint64 refused = 0;
    std::vector<Note> notes;

    static void fields(auto& self, auto&& field) {
        field("format", self.format);
        field("columns", self.columns);
        field("rows", self.rows);
        field("rows_done", self.rowsDone);
        field("created", self.created);
        field("existing", self.existing);
        field("refused", self.refused);
        field("notes", self.notes);
    }
};

} // namespace waypost::transfer
