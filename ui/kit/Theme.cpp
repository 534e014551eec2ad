#include "ui/kit/Theme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QMap>
#include <QPalette>
#include <QStyleHints>

#include <cmath>

namespace waypost::ui {
namespace {

const Colors& colorsOf(ColorScheme scheme) {
    static const Colors light{
        .window = 0xf6f7f9,
        .sidebar = 0xeef0f4,
        .surface = 0xffffff,
        .hover = 0xf1f3f6,
        .border = 0xe2e5eb,
        .outline = 0xcdd2db,
        .text = 0x181c25,
        .faint = 0x8d95a4,
        .primary = 0x3560e4,
        .onPrimary = 0xffffff,
        .tones = {0x5c6575, 0x3560e4, 0x13794a, 0xa65f00, 0xc9303c, 0x0b8a8f, 0xb03cc0},
    };
    static const Colors dark{
        .window = 0x111318,
        .sidebar = 0x0c0e12,
        .surface = 0x191c23,
        .hover = 0x21252e,
        .border = 0x272b35,
        .outline = 0x39404d,
        .text = 0xe8eaf0,
        .faint = 0x6d7585,
        .primary = 0x416bea,
        .onPrimary = 0xffffff,
        .tones = {0x9aa3b4, 0x7c9cff, 0x4cc78b, 0xecb04c, 0xf7787f, 0x3fc6c9, 0xdf8ff0},
    };
    return scheme == ColorScheme::Dark ? dark : light;
}

ColorScheme systemScheme() {
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    if (const auto scheme = QGuiApplication::styleHints()->colorScheme(); scheme != Qt::ColorScheme::Unknown)
        return scheme == Qt::ColorScheme::Dark ? ColorScheme::Dark : ColorScheme::Light;
#endif
    QApplication::setPalette(QPalette()); // brings back the desktop's own
    return currentScheme();
}

QPalette paletteOf(const Colors& colors) {
    QPalette palette(colors.surface, colors.window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colors.text);
        palette.setColor(QPalette::Disabled, role, colors.faint);
    }
    palette.setColor(QPalette::Base, colors.surface);
    palette.setColor(QPalette::AlternateBase, colors.hover);
    palette.setColor(QPalette::ToolTipBase, colors.surface);
    palette.setColor(QPalette::PlaceholderText, colors.faint);
    palette.setColor(QPalette::Highlight, colors.primary);
    palette.setColor(QPalette::HighlightedText, colors.onPrimary);
    palette.setColor(QPalette::Link, colors.of(Tone::Accent));
    return palette;
}

QString styleSheetOf(const Colors& colors) {
    const QMap<QString, QColor> named{
        {"window", colors.window},
        {"sidebar", colors.sidebar},
        {"surface", colors.surface},
        {"hover", colors.hover},
        {"border", colors.border},
        {"outline", colors.outline},
        {"text", colors.text},
        {"muted", colors.muted()},
        {"faint", colors.faint},
        {"primary", colors.primary},
        {"primaryHover", colors.primary.darker(112)},
        {"onPrimary", colors.onPrimary},
        {"accent", colors.of(Tone::Accent)},
        {"accentWash", colors.washOf(Tone::Accent)},
        {"bad", colors.of(Tone::Bad)},
        {"badWash", colors.washOf(Tone::Bad)},
    };
    QFile file(":/kit/Theme.qss");
    if (!file.open(QIODevice::ReadOnly)) qFatal("The style sheet was not built in");
    QString sheet = QString::fromUtf8(file.readAll());
    for (const auto& [name, color] : named.asKeyValueRange()) sheet.replace(u'@' + name + u'@', color.name());
    return sheet;
}

// The size stays the desktop's: that is how people ask for larger text.
void preferInter() {
    QFont font = QApplication::font();
    if (font.family() == "Inter" || !QFontDatabase::hasFamily("Inter")) return;
    font.setFamilies({"Inter", font.family()});
    font.setPointSizeF(std::max(font.pointSizeF(), 9.75));
    font.setHintingPreference(QFont::PreferVerticalHinting);
    QApplication::setFont(font);
}

} // namespace

QColor Colors::washOf(Tone tone) const {
    const QColor color = of(tone);
    const auto mix = [](float under, float over) { return std::lerp(under, over, 0.11F); };
    return QColor::fromRgbF(mix(surface.redF(), color.redF()), mix(surface.greenF(), color.greenF()),
                            mix(surface.blueF(), color.blueF()));
}

void applyTheme(std::optional<ColorScheme> scheme) {
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
        preferInter();
    }
    const Colors& colors = colorsOf(scheme ? *scheme : systemScheme());
    QApplication::setPalette(paletteOf(colors));
    qApp->setStyleSheet(styleSheetOf(colors));
}

ColorScheme currentScheme() {
    const bool dark = QGuiApplication::palette().color(QPalette::Window).lightnessF() < 0.5F;
    return dark ? ColorScheme::Dark : ColorScheme::Light;
}

const Colors& themeColors() {
    return colorsOf(currentScheme());
}

} // namespace waypost::ui
