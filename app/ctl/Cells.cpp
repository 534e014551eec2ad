#include "app/ctl/Cells.h"

#include <QLocale>

namespace waypost::ctl {

QString textCell(const std::optional<QString>& text) {
    return text && !text->isEmpty() ? *text : QString("-");
}

QString timeCell(std::optional<Time> time) {
    return time ? formatTime(std::chrono::floor<std::chrono::seconds>(*time)) : textCell({});
}

QString countCell(qint64 count) {
    return QString::number(count);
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

} // namespace waypost::ctl
