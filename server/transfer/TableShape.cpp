#include "server/transfer/TableShape.h"

#include "server/transfer/CsvParser.h"
#include "server/transfer/Headings.h"
#include "server/transfer/Values.h"

#include <array>

namespace waypost::transfer {
namespace {

constexpr std::array separators{CsvParser::noSeparator, '\t', ';', ',', '|'};

struct SampleRow {
    QStringList cells;
    std::size_t end = 0;
    bool hasUrl = false;
    bool isSplit = false;
};

std::vector<SampleRow> sampleOf(std::string_view text, char separator) {
    constexpr std::size_t mostRows = 50;
    CsvParser parser(separator);
    std::vector<SampleRow> rows;
    Record record;
    for (std::size_t end = 0; rows.size() < mostRows;) {
        const std::size_t length = parser.parse(text.substr(end), record);
        if (length == 0) break;
        const bool isSplit = record.cells.size() > 1 || (length > 1 && text[end + length - 2] == separator);
        end += length;
        if (!record.cells.isEmpty())
            rows.push_back({record.cells, end, std::ranges::any_of(record.cells, looksLikeUrl), isSplit});
    }
    return rows;
}

// The row that names the most fields is the header, whatever stands above it.
std::optional<TableShape> byKnownHeadings(std::string_view text) {
    std::optional<TableShape> best;
    std::pair<qsizetype, bool> bestScore{0, true};
    for (const char separator : separators) {
        for (const SampleRow& row : sampleOf(text, separator)) {
            const std::pair score{std::ranges::count_if(row.cells, isKnownHeading), row.isSplit};
            // A heading such as "creator.name" looks like a URL, and a link's title can look like a heading.
            if ((row.hasUrl && score.first < 2) || score <= bestScore) continue;
            bestScore = score;
            best = {separator, row.cells, row.end};
        }
    }
    return best;
}

// A URL may hold commas and semicolons, so only one that splits most rows is a separator.
char separatorOfRows(std::string_view text) {
    for (const char separator : separators) {
        auto rows = sampleOf(text, separator);
        std::erase_if(rows, [](const SampleRow& row) { return !row.hasUrl; });
        if (2 * std::ranges::count_if(rows, &SampleRow::isSplit) > std::ssize(rows)) return separator;
    }
    return CsvParser::noSeparator;
}

} // namespace

TableShape TableShape::of(std::string_view text) {
    if (auto shape = byKnownHeadings(text)) return *std::move(shape);
    const char separator = separatorOfRows(text);
    const auto rows = sampleOf(text, separator);
    const auto first = std::ranges::find_if(rows, &SampleRow::hasUrl);
    if (first == rows.begin() || first == rows.end()) return {separator};
    const SampleRow& above = *std::prev(first);
    return {separator, above.cells.size() < first->cells.size() ? QStringList() : above.cells, above.end};
}

} // namespace waypost::transfer
