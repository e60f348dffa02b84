#pragma once

#include "core/base/Bytes.h"
#include "core/color/Lab.h"

#include <QString>

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace tinct {

/// The eleven basic color terms of English, in the order of the table that the model is fitted to.
enum class ColorName : std::uint8_t { Black, Brown, Blue, Gray, Green, Orange, Pink, Purple, Red, White, Yellow };

constexpr int colorNameCount = 11;

/// How likely people are to call a color by each name, indexed by ColorName. They sum to 1.
using NameProbabilities = std::array<float, colorNameCount>;

/// The name in lower-case English, as commands take it.
[[nodiscard]] QString toText(ColorName name);

/// The inverse of toText(), in any letter case. It also knows "grey" and "violet".
[[nodiscard]] std::optional<ColorName> colorNameFrom(QStringView text);

/// A good example of the name, for swatches and for searches that ask for one color.
[[nodiscard]] Rgb typicalColor(ColorName name);

/// Names colors by a softmax over polynomials in Lab. See ColorNameFitting.h for where the weights come from.
class ColorNames {
public:
    static constexpr int degree = 5;
    static constexpr int termCount = (degree + 1) * (degree + 2) * (degree + 3) / 6;

    /// The monomials of a color's coordinates, up to `degree`.
    [[nodiscard]] static std::array<float, termCount> termsOf(Rgb color);

    /// `weights` has `termCount` values for each name.
    explicit ColorNames(std::span<const float> weights);

    /// Reads the output of bytes(), or throws Error.
    [[nodiscard]] static ColorNames read(ByteView bytes);

    /// The model that ships with Tinct.
    [[nodiscard]] static const ColorNames& builtIn();

    /// Takes about 0.3 µs, so callers that name every pixel go through a palette or a table.
    [[nodiscard]] NameProbabilities probabilities(Rgb color) const;

    /// The likeliest name.
    [[nodiscard]] ColorName nameOf(Rgb color) const;

    [[nodiscard]] Bytes bytes() const;

private:
    std::vector<float> m_weights;
};

} // namespace tinct
