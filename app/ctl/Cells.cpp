#include "app/ctl/Cells.h"

#include <QLocale>

namespace waypost::ctl {

QString textCell(const std::optional<QString>& text) {
    return text && !text->isEmpty() ? *text : QString("-");
}

QString timeCell(std::optional<Time> time) {
    return time ? formatTime(std::chrono::floor<std::chrono::seconds>(*time)) : textCell({});
}

QString countCell(std::optional<qint64> count) {
    return count ? QString::number(*count) : textCell({});
}

QString counted(qint64 count, const QString& noun) {
    return countCell(count) + u' ' + (count == 1 ? noun : noun + u's');
}

QString barCell(qint64 part, qint64 whole, int width) {
    if (part <= 0 || whole <= 0) return {};
    const double share = std::min(1.0, static_cast<double>(part) / static_cast<double>(whole));
    const int eighths = std::max(1, qRound(share * width * 8));
    return QString(eighths / 8, u'█') +
           (eighths % 8 == 0 ? QString() : QString("▏▎▍▌▋▊▉").mid(eighths % 8 - 1, 1));
}

QString yesOrNo(bool holds) {
    return holds ? QString("yes") : QString("no");
}

QString durationCell(std::optional<qint64> ms) {
    if (!ms) return textCell({});
    if (std::abs(*ms) < 1000) return countCell(ms) + " ms";
    const double seconds = static_cast<double>(*ms) / 1000;
    return figureCell(seconds, std::abs(seconds) < 10 ? 1 : 0, " s");
}

QString bytesCell(qint64 bytes) {
    return QLocale::c().formattedDataSize(bytes, 1, QLocale::DataSizeTraditionalFormat);
}

QString figureCell(api::Figure figure, int decimals, const QString& unit) {
    return figure ? QString::number(*figure, 'f', decimals) + unit : textCell({});
}

QString percentCell(api::Figure share) {
    return figureCell(share ? api::Figure(*share * 100) : share, 1, "%");
}

QString latencyCell(api::Figure ms) {
    return figureCell(ms, 3, " ms");
}

QString percentilesCell(const api::Latency& latency) {
    return "p50 " + latencyCell(latency.p50Ms) + ", p90 " + latencyCell(latency.p90Ms) + ", p99 " +
           latencyCell(latency.p99Ms);
}

QString scopeCell(const api::Scope& scope) {
    return scope.node.value_or(QStringList(scope.nodes.begin(), scope.nodes.end()).join(", "));
}

QString withCause(const QString& text, const std::optional<QString>& cause) {
    return cause ? text + ": " + *cause : text;
}

} // namespace waypost::ctl
