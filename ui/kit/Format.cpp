#include "ui/kit/Format.h"

#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace waypost::ui {
namespace {

// Three significant digits, or all those before the point, and no trailing zeros.
QString rounded(double value) {
    const int magnitude = value == 0 ? 0 : static_cast<int>(std::floor(std::log10(std::abs(value))));
    const double scale = std::pow(10, std::clamp(2 - magnitude, 0, 4));
    return QLocale().toString(std::round(value * scale) / scale, 'f', QLocale::FloatingPointShortest);
}

QDateTime local(Time time) {
    return toDateTime(time).toLocalTime();
}

} // namespace

QString Format::unknown() {
    return tr("—", "a figure that was not measured");
}

QString Format::count(qint64 value) {
    return QLocale().toString(value);
}

QString Format::number(api::Figure value) {
    return value ? rounded(*value) : unknown();
}

QString Format::compact(api::Figure value) {
    if (value && *value >= 1e6) return tr("%1M", "millions").arg(rounded(*value / 1e6));
    if (value && *value >= 1e3) return tr("%1k", "thousands").arg(rounded(*value / 1e3));
    return number(value);
}

QString Format::latency(api::Figure milliseconds) {
    if (!milliseconds) return unknown();
    if (*milliseconds == 0) return rounded(0);
    if (*milliseconds < 1) return tr("%1 µs").arg(rounded(*milliseconds * 1000));
    if (*milliseconds < 1000) return tr("%1 ms").arg(rounded(*milliseconds));
    return tr("%1 s").arg(rounded(*milliseconds / 1000));
}

QString Format::lag(api::Figure milliseconds) {
    constexpr double minute = 60'000;
    if (milliseconds == 0) return tr("%1 ms").arg(rounded(0));
    if (milliseconds >= 120 * minute) return tr("%1 h").arg(rounded(*milliseconds / (60 * minute)));
    if (milliseconds >= 10 * minute) return tr("%1 min").arg(rounded(*milliseconds / minute));
    return latency(milliseconds);
}

QString Format::bytes(api::Figure size) {
    if (!size) return unknown();
    const QStringList units{tr("%1 B"), tr("%1 KB"), tr("%1 MB"), tr("%1 GB"), tr("%1 TB")};
    int unit = 0;
    for (; *size >= 1024 && unit + 1 < units.size(); ++unit) *size /= 1024;
    return units.at(unit).arg(rounded(*size));
}

QString Format::exactSpan(Duration length) {
    using namespace std::chrono_literals;
    if (length % 1h == 0s) return tr("%1 h").arg(count(length / 1h));
    if (length % 1min == 0s) return tr("%1 min").arg(count(length / 1min));
    return length % 1s == 0s ? tr("%1 s").arg(count(length / 1s)) : tr("%1 ms").arg(count(length.count()));
}

QString Format::percent(api::Figure share) {
    if (!share) return unknown();
    // Nearly all is not all.
    return tr("%1%").arg(rounded(*share < 1 ? std::min(*share * 100, 99.9) : 100));
}

QString Format::span(Duration length) {
    using namespace std::chrono_literals;
    if (length >= 48h) return tr("%1 days").arg(count(length / 24h));
    if (length >= 1h) return tr("%1 h").arg(count(length / 1h));
    if (length >= 1min) return tr("%1 min").arg(count(length / 1min));
    return tr("%1 s").arg(count(length / 1s));
}

QString Format::inTheLast(Duration length) {
    using namespace std::chrono_literals;
    if (length == 1h) return tr("in the last hour");
    if (length == 1min) return tr("in the last minute");
    return tr("in the last %Ln minutes", nullptr, static_cast<int>(length / 1min));
}

QString Format::clock(Time time, bool withSeconds) {
    static const QRegularExpression minutes("([:.])mm(?:[:.]ss)?");
    QString pattern = QLocale().timeFormat(QLocale::ShortFormat);
    pattern.replace(minutes, withSeconds ? QString("\\1mm\\1ss") : QString("\\1mm"));
    return QLocale().toString(local(time).time(), pattern);
}

QString Format::dateAndTime(Time time) {
    return tr("%1, %2", "a date and a time")
        .arg(QLocale().toString(local(time).date(), tr("d MMM yyyy")), clock(time, false));
}

QString Format::recent(Time time) {
    const QDate day = local(time).date();
    return day == QDate::currentDate() ? clock(time, false) : QLocale().toString(day, QLocale::ShortFormat);
}

} // namespace waypost::ui
