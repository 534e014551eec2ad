#include "server/transfer/Survey.h"

#include "server/transfer/Dates.h"
#include "server/transfer/Headings.h"
#include "server/transfer/Problems.h"
#include "server/transfer/RecordReader.h"

namespace waypost::transfer {
namespace {

struct Sighting {
    qint64 line = 0;
    QString text;
};

// The first date of each kind.
using Clues = QMap<OrderClue, Sighting>;

class Surveyor {
public:
    Surveyor(const ImportOptions& options, Survey& survey) : m_options(options), m_survey(survey) {}

    Result<void> run(const std::stop_token& stop) {
        WAYPOST_TRY(const auto reader, RecordReader::open(m_options));
        for (Record record; !stop.stop_requested(); ++m_survey.rows) {
            WAYPOST_TRY(const bool hasRead, reader->read(record));
            if (!hasRead) break;
            if (record.fault.isEmpty()) look(record);
        }
        const QStringList headings = reader->headings();
        widenTo(headings.size());
        for (qsizetype i = 0; i < headings.size(); ++i) m_survey.columns[i].heading = headings[i];
        m_survey.format = formatOf(headings);
        m_survey.notes = reader->notes();
        if (m_survey.columns.empty()) return badFile("The file holds no links.");

        WAYPOST_CHECK(assignFields(m_survey.columns, m_survey.format, m_options.columns));
        WAYPOST_CHECK(checkColumns());
        return settleDateOrder();
    }

private:
    void widenTo(qsizetype columns) {
        if (columns <= std::ssize(m_clues)) return;
        m_clues.resize(columns);
        m_survey.columns.resize(columns);
    }

    void look(const Record& record) {
        widenTo(record.cells.size());
        for (qsizetype i = 0; i < record.cells.size(); ++i) {
            const QString& cell = record.cells[i];
            if (m_survey.columns[i].example.isEmpty()) m_survey.columns[i].example = cell.left(200);
            if (const OrderClue clue = orderClueIn(cell);
                clue != OrderClue::None && !m_clues[i].contains(clue))
                m_clues[i].insert(clue, {record.line, cell});
        }
    }

    [[nodiscard]] bool has(Field field) const {
        return std::ranges::count(m_survey.columns, field, &Column::field) > 0;
    }

    Result<void> checkColumns() {
        QStringList unused;
        for (std::size_t i = 0; i < m_survey.columns.size(); ++i) {
            Column& column = m_survey.columns[i];
            if (column.field == Field::Ignored && !column.example.isEmpty())
                unused << (column.heading.isEmpty()
                               ? QString("%1 (%2)").arg(i + 1).arg(quoted(column.example))
                               : quoted(column.heading));
            // It is shown, and may be the password itself.
            if (column.field == Field::HasPassword || column.field == Field::PasswordHash)
                column.example.clear();
        }
        constexpr int mostNamed = 200;
        const QString names = someOf(unused.mid(0, mostNamed), unused.size()) + u'.';
        const QString choices = unused.isEmpty() ? QString() : " Columns without a field: " + names;
        if (!has(Field::LongUrl))
            return needsOption(option::columns,
                               "No column is known to hold the destinations (long_url)." + choices);
        if (unused.isEmpty()) return {};
        m_survey.notes.push_back({"These columns are left out: " + names, option::columns});
        if (!has(Field::Code) && !has(Field::ShortUrl) && !has(Field::CustomUrl))
            m_survey.notes.push_back(
                {"No column is known to hold the codes (short_code), so the links get new ones.",
                 option::columns});
        return {};
    }

    Result<void> settleDateOrder() {
        m_survey.dateOrder = m_options.dateOrder;
        if (m_survey.dateOrder) return {};
        Clues clues;
        for (std::size_t i = 0; i < m_clues.size(); ++i) {
            const Field field = m_survey.columns[i].field;
            if (field == Field::CreatedAt || field == Field::ExpiresAt || field == Field::RevokedAt ||
                field == Field::StartsAt)
                clues.insert(m_clues[i]);
        }
        if (!clues.contains(OrderClue::Either)) return {};
        const bool isDayFirst = clues.contains(OrderClue::DayFirst);
        if (isDayFirst == clues.contains(OrderClue::MonthFirst))
            return needsOption(option::dateOrder,
                               describe(clues[OrderClue::Either]) +
                                   " could have the day or the month first. Choose the order.");
        m_survey.dateOrder = isDayFirst ? DateOrder::DayFirst : DateOrder::MonthFirst;
        m_survey.notes.push_back({describe(clues[isDayFirst ? OrderClue::DayFirst : OrderClue::MonthFirst]) +
                                      " is " + nameOf(*m_survey.dateOrder) +
                                      ", so the other dates are read that way.",
                                  option::dateOrder});
        return {};
    }

    static QString describe(const Sighting& date) {
        return "The date " + quoted(date.text) + " on line " + QString::number(date.line);
    }

    const ImportOptions& m_options;
    Survey& m_survey;
    std::vector<Clues> m_clues; // by column
};

} // namespace

Survey Survey::of(const ImportOptions& options, const std::stop_token& stop) {
    Survey survey;
    if (const auto outcome = Surveyor(options, survey).run(stop); !outcome) survey.obstacle = outcome.error();
    return survey;
}

} // namespace waypost::transfer
