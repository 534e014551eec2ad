#pragma once

#include "server/base/Time.h"

#include <QByteArray>

#include <optional>
#include <span>
#include <variant>
#include <vector>

namespace waypost::storage {

// Columns hold integers or UTF-8 text, which every engine treats alike. A time is milliseconds
// since 1970, and a truth value 0 or 1.
class Value {
public:
    // NOLINTBEGIN(google-explicit-constructor): parameters are written as plain lists.
    Value() = default;
    Value(std::integral auto number) : m_value(static_cast<qint64>(number)) {}
    Value(Time time) : m_value(toMs(time)) {}
    Value(QByteArray utf8) : m_value(std::move(utf8)) {}
    Value(const QString& text) : m_value(text.toUtf8()) {}
    Value(const std::string& utf8) : m_value(QByteArray::fromStdString(utf8)) {}
    template <class T> Value(const std::optional<T>& value) : Value(value ? Value(*value) : Value()) {}
    // NOLINTEND(google-explicit-constructor)

    [[nodiscard]] bool isNull() const { return m_value.index() == 0; }
    [[nodiscard]] bool isInteger() const { return std::holds_alternative<qint64>(m_value); }

    [[nodiscard]] qint64 integer() const { return isInteger() ? std::get<qint64>(m_value) : 0; }
    [[nodiscard]] std::optional<qint64> optionalInteger() const {
        return isNull() ? std::nullopt : std::optional(integer());
    }
    [[nodiscard]] bool boolean() const { return integer() != 0; }
    [[nodiscard]] QByteArray bytes() const {
        return isNull() || isInteger() ? QByteArray() : std::get<QByteArray>(m_value);
    }
    [[nodiscard]] QString text() const { return QString::fromUtf8(bytes()); }
    [[nodiscard]] Time time() const { return timeFromMs(integer()); }
    [[nodiscard]] std::optional<Time> optionalTime() const {
        return isNull() ? std::nullopt : std::optional(time());
    }

private:
    std::variant<std::monostate, qint64, QByteArray> m_value;
};

using Row = std::vector<Value>;
using Rows = std::vector<Row>;

// What a job sees of a connection. Each statement is written once, in a small dialect:
//
//   ?1, ?2           parameters
//   {id}             the type of a key column that numbers itself
//   {keyed}          after CREATE TABLE: store the rows in their primary key
//   {ilike}          LIKE that ignores the case of ASCII letters
//   {each}(?1)       a table of the items of a list, in a column "value" that may need a CAST; see Each.h
//   {now}            the time by the database's clock, which all nodes share
//   TEXT             compares byte by byte
class Sql {
public:
    Sql() = default;
    virtual ~Sql() = default;
    Q_DISABLE_COPY_MOVE(Sql)

    virtual Result<Rows> query(std::string_view statement, const Row& parameters) = 0;
    // For writes. A failure may surface only at a later call, or at the commit.
    virtual Result<void> execute(std::string_view statement, const Row& parameters) = 0;
    // For a write of one row to a table with an {id} column. Returns the id.
    virtual Result<qint64> insert(std::string_view statement, const Row& parameters) = 0;
    // Asks that what this transaction overwrites leave the disk too, as far as the engine allows.
    virtual void scrubAfterCommit() {}
    // Asks that the commit wake the connections that wait in Connection::waitForNotice().
    virtual void notifyAfterCommit() {}

    Result<std::optional<Row>> queryOne(std::string_view statement, const Row& parameters) {
        WAYPOST_TRY(Rows rows, query(statement, parameters));
        return rows.empty() ? std::nullopt : std::optional(std::move(rows.front()));
    }

    template <class T>
    Result<std::vector<T>> queryAs(T (*fromRow)(const Row&), std::string_view statement,
                                   const Row& parameters) {
        WAYPOST_TRY(const Rows rows, query(statement, parameters));
        std::vector<T> items;
        items.reserve(rows.size());
        for (const Row& row : rows) items.push_back(fromRow(row));
        return items;
    }
};

// Gives `job` to a runner that knows only of success and failure, and returns the job's own Result.
template <class Job, class Runner> auto keepingResult(const Job& job, const Runner& runner) {
    using Outcome = std::invoke_result_t<Job, Sql&>;
    Outcome outcome = fail(Error{});
    const Result<void> ran = runner([&](Sql& sql) -> Result<void> {
        outcome = job(sql);
        WAYPOST_CHECK(outcome);
        return {};
    });
    return ran ? std::move(outcome) : Outcome(fail(ran.error()));
}

} // namespace waypost::storage
