#include "server/transfer/Dates.h"

#include "server/transfer/Problems.h"

#include <QVarLengthArray>

#include <array>

namespace waypost::transfer {
namespace {

using std::chrono::days;
using std::chrono::hours;
using std::chrono::minutes;
using std::chrono::seconds;

struct Number {
    int value = 0;
    int digits = 0;
};

// A date taken apart, before its numbers are told from each other.
struct Parts {
    QVarLengthArray<Number, 3> numbers;
    int namedMonth = 0;
    std::optional<Duration> clock;
    std::optional<minutes> offset;

    [[nodiscard]] bool dependsOnOrder() const { return numbers.size() == 3 && numbers[0].digits <= 2; }
};

class Scanner {
public:
    explicit Scanner(QStringView text) : m_rest(text) {}

    std::optional<Parts> scan() {
        // JavaScript adds the zone's name in brackets.
        while (!m_rest.isEmpty() && !(m_parts.offset && m_rest.front() == u'('))
            if (!step()) return std::nullopt;
        return m_parts;
    }

private:
    bool step() {
        const QChar next = m_rest.front();
        if (next.isDigit()) return numberOrClock();
        if (m_parts.clock && (next == u'+' || next == u'-')) return offset();
        if (next.isLetter() && next.unicode() < 0x80) return word();
        m_rest = m_rest.mid(1);
        return next.isSpace() || QStringView(u"-/.,年月日").contains(next);
    }

    bool take(QChar mark) {
        if (!m_rest.startsWith(mark)) return false;
        m_rest = m_rest.mid(1);
        return true;
    }

    Number number(int mostDigits) {
        Number read;
        for (; read.digits < mostDigits && !m_rest.isEmpty() && m_rest.front().isDigit(); ++read.digits) {
            read.value = read.value * 10 + m_rest.front().digitValue();
            m_rest = m_rest.mid(1);
        }
        return read;
    }

    bool numberOrClock() {
        const Number first = number(9);
        if (take(u':')) return !m_parts.clock && clock(first.value);
        if (first.digits == 8 && m_parts.numbers.isEmpty())
            m_parts.numbers = {
                {first.value / 10000, 4}, {first.value / 100 % 100, 2}, {first.value % 100, 2}};
        else
            m_parts.numbers.append(first);
        return m_parts.numbers.size() <= 3 && m_parts.numbers.last().digits <= 4;
    }

    bool clock(int hour) {
        const Number minute = number(2);
        const int second = take(u':') ? number(2).value : 0;
        Number fraction = take(u'.') ? number(9) : Number();
        for (; fraction.digits < 9; ++fraction.digits) fraction.value *= 10;
        m_parts.clock =
            hours(hour) + minutes(minute.value) + seconds(second) + Duration(fraction.value / 1'000'000);
        return hour < 24 && minute.digits == 2 && minute.value < 60 && second < 60;
    }

    bool offset() {
        const int sign = m_rest.front() == u'-' ? -1 : 1;
        m_rest = m_rest.mid(1);
        const Number hour = number(2);
        take(u':');
        const int minute = number(2).value;
        m_parts.offset = minutes(sign * (hour.value * 60 + minute));
        return hour.digits > 0 && hour.value < 24 && minute < 60;
    }

    bool word() {
        static constexpr std::array<QStringView, 12> months{
            u"january", u"february", u"march",     u"april",   u"may",      u"june",
            u"july",    u"august",   u"september", u"october", u"november", u"december"};
        static constexpr std::array<QStringView, 7> weekdays{
            u"monday", u"tuesday", u"wednesday", u"thursday", u"friday", u"saturday", u"sunday"};
        const QStringView text(m_rest.begin(),
                               std::ranges::find_if_not(m_rest, [](QChar c) { return c.isLetter(); }));
        m_rest = m_rest.mid(text.size());
        const auto is = [text](auto... words) {
            return (... || (text.compare(QStringView(words), Qt::CaseInsensitive) == 0));
        };
        const auto begins = [text](QStringView name) {
            return text.size() >= 3 && name.startsWith(text, Qt::CaseInsensitive);
        };

        if (is(u"t")) return true;
        if (is(u"z", u"utc", u"gmt")) {
            m_parts.offset = m_parts.offset.value_or(minutes(0));
            return true;
        }
        if (is(u"am", u"pm")) return halfOfDay(is(u"pm"));
        if (const auto* month = std::ranges::find_if(months, begins); month != months.end())
            return std::exchange(m_parts.namedMonth, static_cast<int>(month - months.begin()) + 1) == 0;
        return is(u"at", u"of", u"st", u"nd", u"rd", u"th") || std::ranges::any_of(weekdays, begins);
    }

    bool halfOfDay(bool isAfternoon) {
        if (!m_parts.clock || *m_parts.clock >= hours(13)) return false;
        m_parts.clock = *m_parts.clock % hours(12) + hours(isAfternoon ? 12 : 0);
        return true;
    }

    QStringView m_rest;
    Parts m_parts;
};

std::optional<std::chrono::sys_days> dayOf(Number year, int month, int day) {
    if ((year.digits != 2 && year.digits != 4) || month > 12 || day > 31) return std::nullopt;
    if (year.digits == 2) year.value += year.value < 70 ? 2000 : 1900;
    const auto date = std::chrono::year(year.value) / month / day;
    return date.ok() ? std::optional(std::chrono::sys_days(date)) : std::nullopt;
}

std::optional<std::chrono::sys_days> dayOf(const Parts& parts, std::optional<DateOrder> order) {
    const auto& numbers = parts.numbers;
    if (numbers.size() != (parts.namedMonth == 0 ? 3 : 2)) return std::nullopt;
    if (parts.namedMonth != 0)
        return numbers[0].digits == 4 ? dayOf(numbers[0], parts.namedMonth, numbers[1].value)
                                      : dayOf(numbers[1], parts.namedMonth, numbers[0].value);
    if (!parts.dependsOnOrder()) return dayOf(numbers[0], numbers[1].value, numbers[2].value);
    // Without an order, the survey has seen that each date speaks for itself.
    const bool isDayFirst = order ? order == DateOrder::DayFirst : numbers[0].value > 12;
    return dayOf(numbers[2], numbers[isDayFirst ? 1 : 0].value, numbers[isDayFirst ? 0 : 1].value);
}

} // namespace

OrderClue orderClueIn(QStringView text) {
    // This runs on every cell of a file, so most must leave here.
    if (text.size() < 6 || !text[0].isDigit() || (text[1].isDigit() && text[2].isDigit()))
        return OrderClue::None;
    const auto parts = Scanner(text).scan();
    if (!parts || !parts->dependsOnOrder()) return OrderClue::None;
    const auto dayFirst = dayOf(*parts, DateOrder::DayFirst);
    const auto monthFirst = dayOf(*parts, DateOrder::MonthFirst);
    if (dayFirst == monthFirst) return OrderClue::None;
    if (dayFirst && monthFirst) return OrderClue::Either;
    return dayFirst ? OrderClue::DayFirst : OrderClue::MonthFirst;
}

Result<Time> DateReader::read(const QString& text) {
    const auto parts = Scanner(text).scan();
    if (const auto day = parts ? dayOf(*parts, m_order) : std::nullopt) {
        const Time local = *day + parts->clock.value_or(Duration());
        return parts->offset ? local - *parts->offset : fromLocal(local);
    }
    // The ranges, each from about 1973 on, tell Unix milliseconds and seconds from a spreadsheet's days.
    const double number = QString(text).replace(u',', u'.').toDouble();
    if (number >= 1e11 && number < 1e13) return timeFromMs(qRound64(number));
    if (number >= 1e8 && number < 1e10) return timeFromMs(qRound64(number * 1000));
    if (number >= 27'000 && number < 100'000)
        return fromLocal(std::chrono::sys_days(std::chrono::year(1899) / 12 / 30) +
                         seconds(qRound64(number * 86'400)));
    if (m_order && parts && parts->dependsOnOrder()) return badRow("is not a " + nameOf(*m_order) + " date.");
    return badRow("is not a date like 2024-01-31 or 2024-01-31T09:30:00Z.");
}

Time DateReader::fromLocal(Time local) {
    m_hasUsedZone = true;
    const auto offsetAt = [this](Time time) {
        const QDateTime fields = toDateTime(time);
        return time - toTime(QDateTime(fields.date(), fields.time(), m_zone));
    };
    const Time day = std::chrono::floor<days>(local);
    if (const auto known = m_offsets.constFind(toMs(day)); known != m_offsets.cend()) return local - *known;
    const Duration offset = offsetAt(local);
    if (offset == offsetAt(day) && offset == offsetAt(day + days(1))) m_offsets.insert(toMs(day), offset);
    return local - offset;
}

} // namespace waypost::transfer
