#pragma once

#include "core/color/ColorNames.h"
#include "core/color/Palette.h"

#include <optional>

namespace tinct {

/// A color that the user asks for, and how much of the photo it should cover.
struct ChosenColor {
    static constexpr int mostPerSearch = 5;

    Rgb color;
    float share = 0;               ///< From 0 to 1. What the shares leave over may be any color.
    std::optional<ColorName> name; ///< If set, whatever people call by this name matches; `color` is for show.
};

/// Reads a hex code, a basic color name or a CSS color name. Throws Error for anything else.
[[nodiscard]] ChosenColor parseColor(const QString& text);

/// Reads a list such as "#c0392b:60,white:20", with shares in percent. Colors without one divide the rest evenly.
[[nodiscard]] std::vector<ChosenColor> parseChosenColors(const QString& text);

/// Throws Error unless there are one to five colors, with shares above 0 that sum to 1 at most.
void checkChosenColors(std::span<const ChosenColor> colors);

/// Compares stored shares (ColorDescription::shares) with some chosen colors.
class ColorWish {
public:
    ColorWish(std::span<const ChosenColor> colors, const Palette& palette);

    /// How much of a photo the first chosen color covers.
    [[nodiscard]] float coverage(ByteView shares) const { return coverageOf(m_wanted.front(), shares); }

    /// From 0 to 1, which is each color at just its share. Too little of one costs more than too much.
    [[nodiscard]] float satisfaction(ByteView shares) const;

private:
    struct Neighbor {
        int index;
        float weight;
    };
    struct Wanted {
        float share;
        std::vector<Neighbor> neighbors; ///< The palette colors that pass for it.
    };

    static float coverageOf(const Wanted& wanted, ByteView shares);

    std::vector<Wanted> m_wanted;
    float m_totalShare = 0;
};

} // namespace tinct
