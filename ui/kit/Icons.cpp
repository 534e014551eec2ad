#include "ui/kit/Icons.h"

#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace waypost::ui {
namespace {

// Qt's own SVG icon engine is a plug-in that may be missing, and it can't tint.
class SvgIcon final : public QIconEngine {
public:
    SvgIcon(QString name, std::optional<Tone> tone) : m_name(std::move(name)), m_tone(tone) {}

    [[nodiscard]] QIconEngine* clone() const override { return new SvgIcon(m_name, m_tone); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        const int side = std::min(rect.width(), rect.height());
        QRect square(0, 0, side, side);
        square.moveCenter(rect.center());
        painter->drawPixmap(square,
                            pixmap(square.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        const QColor color = tint(mode, state);
        const QString key = m_name + color.name() + QString::number(size.width());
        QPixmap image;
        if (size.isEmpty() || QPixmapCache::find(key, &image)) return image;

        image = QPixmap(size);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        QSvgRenderer svg(":/icons/" + m_name + ".svg");
        svg.setAspectRatioMode(Qt::KeepAspectRatio);
        svg.render(&painter);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        if (color.isValid()) painter.fillRect(image.rect(), color);
        painter.end();
        QPixmapCache::insert(key, image);
        return image;
    }

private:
    [[nodiscard]] QColor tint(QIcon::Mode mode, QIcon::State state) const {
        if (!m_tone) return {};
        if (mode == QIcon::Disabled) return themeColors().faint;
        return themeColors().of(state == QIcon::On ? Tone::Accent : *m_tone);
    }

    QString m_name;
    std::optional<Tone> m_tone; // none keeps the file's own colours
};

} // namespace

QIcon icon(const QString& name, Tone tone) {
    return QIcon(new SvgIcon(name, tone));
}

QIcon iconOf(Tone tone) {
    switch (tone) {
    case Tone::Good: return icon("check-circle-fill", tone);
    case Tone::Warning: return icon("exclamation-triangle-fill", tone);
    case Tone::Bad: return icon("exclamation-octagon-fill", tone);
    default: return icon("info-circle-fill", tone);
    }
}

QIcon applicationIcon() {
    SvgIcon drawing("waypost", std::nullopt);
    QIcon sizes;
    for (const int side : {16, 28, 32, 48, 56, 64, 128})
        sizes.addPixmap(drawing.pixmap({side, side}, QIcon::Normal, QIcon::Off));
    return sizes;
}

} // namespace waypost::ui
