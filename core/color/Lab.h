#pragma once

#include <QRgb>
#include <QString>

#include <cstdint>

namespace tinct {

/// An sRGB color.
struct Rgb {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;

    friend bool operator==(Rgb, Rgb) = default;
};

/// CIE-Lab under D65: lightness from 0 to 100, a and b within about ±110.
struct Lab {
    float l = 0;
    float a = 0;
    float b = 0;
};

[[nodiscard]] Lab toLab(Rgb color);

/// Clips a color outside sRGB.
[[nodiscard]] Rgb toRgb(Lab color);

/// The CIE76 difference, ΔE. About 2 is just noticeable.
[[nodiscard]] float deltaE(Lab first, Lab second);

/// Colorfulness: the distance from the gray axis.
[[nodiscard]] float chroma(Lab color);

/// The hue angle as a fraction of a turn, from 0 to below 1. Red is near 0.1, yellow 0.28, green 0.38, blue 0.82.
[[nodiscard]] float hue(Lab color);

/// Sorts colors as people would: the hues in rainbow order, each from dark to light, and then the grays.
[[nodiscard]] int perceptualRank(Lab color);

/// Such as "#c0392b".
[[nodiscard]] QString toHex(Rgb color);

[[nodiscard]] inline QRgb toQRgb(Rgb color)
{
    return qRgb(color.r, color.g, color.b);
}

[[nodiscard]] inline Rgb toRgb(QRgb color)
{
    return {static_cast<std::uint8_t>(qRed(color)), static_cast<std::uint8_t>(qGreen(color)),
            static_cast<std::uint8_t>(qBlue(color))};
}

} // namespace tinct
