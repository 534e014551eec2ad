#pragma once

#include "server/base/Time.h"

#include <boost/container/flat_map.hpp>

#include <charconv>
#include <string>

namespace waypost {

// The visits of some period, counted along several dimensions at once. A key is a dimension's letter and
// then a name. What is not known has no key: it is the clicks that the others leave over.
//
// It is stored as text, with a line "COUNT KEY" for each.
class Tally {
public:
    // Every time zone's hours begin on a quarter, so these add up to anyone's hours and days.
    using Quarters = std::chrono::duration<qint64, std::ratio<900>>;

    static constexpr char quarter = 't'; // named by its number since 1970
    static constexpr char referrer = 'r';
    static constexpr char browser = 'b';
    static constexpr char system = 's';
    static constexpr char device = 'd';
    static constexpr char country = 'c';
    static constexpr char apart = 'a'; // no clicks, and in no other dimension
    static constexpr std::string_view rest = "(other)";
    static constexpr std::size_t namesKept = 50;

    void add(const std::string& key, qint64 count) { m_counts[key] += count; }
    void addText(std::string_view stored);
    // Sums all but the commonest names of each dimension as `rest`, so made-up ones can't grow a tally.
    void trim();
    [[nodiscard]] std::size_t size() const { return m_counts.size(); }
    [[nodiscard]] QByteArray text() const;

    static void forEachIn(std::string_view stored, const auto& visit) {
        for (std::size_t end = stored.find('\n'); end != std::string_view::npos; end = stored.find('\n')) {
            const std::size_t key = stored.find(' ') + 1;
            visit(stored.substr(key, end - key), numberIn(stored));
            stored.remove_prefix(end + 1);
        }
    }

    static qint64 numberIn(std::string_view text) {
        qint64 number = 0;
        std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), number);
        return number;
    }

private:
    boost::container::flat_map<std::string, qint64> m_counts;
};

} // namespace waypost
