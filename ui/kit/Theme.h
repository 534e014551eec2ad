#pragma once

#include <QColor>

#include <array>
#include <cstdint>
#include <optional>

namespace waypost::ui {

enum class ColorScheme : std::uint8_t { Light, Dark };

// What a colour means. Widgets name a tone, and the theme decides how it looks.
enum class Tone : std::uint8_t { Neutral, Accent, Good, Warning, Bad, Teal, Violet };

struct Colors {
    QColor window;
    QColor sidebar;
    QColor surface; // cards, fields and menus
    QColor hover;
    QColor border;
    QColor outline; // of controls, which must stand out more than cards
    QColor text;
    QColor faint; // placeholders, and what is disabled
    QColor primary;
    QColor onPrimary;
    std::array<QColor, 7> tones;

    [[nodiscard]] QColor of(Tone tone) const { return tones.at(static_cast<std::size_t>(tone)); }
    [[nodiscard]] QColor muted() const { return of(Tone::Neutral); }
    // A background on which the tone itself is readable.
    [[nodiscard]] QColor washOf(Tone tone) const;
};

namespace spacing {
inline constexpr int tight = 4;
inline constexpr int near = 8;
inline constexpr int gap = 14;
inline constexpr int card = 16;
inline constexpr int page = 22;
} // namespace spacing

// Restyles the whole application. Without a scheme, it takes the desktop's.
void applyTheme(std::optional<ColorScheme> scheme);

// Both follow the application's palette, so a widget that asks as it paints is never out of date.
ColorScheme currentScheme();
const Colors& themeColors();

} // namespace waypost::ui
