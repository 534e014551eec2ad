#include "server/base/Units.h"

#include <QHash>
#include <QRegularExpression>

namespace waypost {
namespace {

std::optional<qint64> parseAmount(const QString& text, const QHash<QString, qint64>& units) {
    static const QRegularExpression shape(R"(\A(\d{1,12}(?:\.\d{1,6})?) ?([A-Za-z]+)\z)");
    // Leaves room to add amounts to each other and to clocks.
    constexpr double largest = 1e15;
    const auto match = shape.match(text.trimmed());
    const auto unit = units.constFind(match.captured(2).toLower());
    if (unit == units.cend()) return std::nullopt;
    const double amount = match.captured(1).toDouble() * static_cast<double>(*unit);
    return amount <= largest ? std::optional(qRound64(amount)) : std::nullopt;
}

} // namespace

Result<Duration> parseDuration(const QString& text) {
    const auto ms =
        parseAmount(text, {{"ms", 1}, {"s", 1000}, {"m", 60'000}, {"h", 3'600'000}, {"d", 86'400'000}});
    if (ms) return Duration(*ms);
    return fail(ErrorKind::Invalid, "invalid_duration",
                u'"' + text.left(40) + "\" is not a duration like 500ms, 90s, 15m, 1h or 7d.");
}

Result<qint64> parseByteSize(const QString& text) {
    const auto bytes = parseAmount(text, {{"b", 1},
                                          {"kb", 1 << 10},
                                          {"mb", 1 << 20},
                                          {"gb", 1 << 30},
                                          {"kib", 1 << 10},
                                          {"mib", 1 << 20},
                                          {"gib", 1 << 30}});
    if (bytes) return *bytes;
    return fail(ErrorKind::Invalid, "invalid_size",
                u'"' + text.left(40) + "\" is not a size like 256MB or 2GB.");
}

Result<std::optional<Rate>> parseRate(const QString& text) {
    // Their product stays exact in Lua's numbers.
    constexpr qint64 mostCount = 1'000'000;
    constexpr std::chrono::days longestPeriod{30};
    if (text.compare("off", Qt::CaseInsensitive) == 0) return std::nullopt;
    const qint64 count = text.section(u'/', 0, 0).toLongLong();
    const QString span = text.section(u'/', 1).trimmed();
    const Duration period =
        parseDuration(span).value_or(parseDuration(u'1' + span).value_or(Duration::zero()));
    if (count < 1 || count > mostCount || period <= Duration::zero() || period > longestPeriod)
        return fail(ErrorKind::Invalid, "invalid_rate",
                    u'"' + text.left(40) +
                        "\" is neither off nor a rate like 100/1m, of 1 to 1000000 in at most 30d.");
    return Rate{count, period};
}

} // namespace waypost
