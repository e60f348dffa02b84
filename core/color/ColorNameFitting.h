#pragma once

#include "core/base/Job.h"
#include "core/color/ColorNames.h"

namespace tinct {

/// The probabilities of the color names on a Lab grid, as published by Yu, Zhang, van de Weijer, Khan, Cheng and
/// Parraga 2018 (w2c11-lab.txt, MIT license).
class ColorNameTable {
public:
    static constexpr std::size_t cellCount = 20UL * 42 * 42;

    /// Parses eleven numbers for each cell, or throws Error.
    explicit ColorNameTable(ByteView text);

    [[nodiscard]] static std::size_t cellOf(Lab color);
    [[nodiscard]] const NameProbabilities& at(Lab color) const { return m_cells[cellOf(color)]; }

private:
    std::vector<NameProbabilities> m_cells;
};

/// Fits the model to the table over all of sRGB, by multinomial logistic regression.
[[nodiscard]] ColorNames fitColorNames(const ColorNameTable& table, const Job& job = {});

/// The share of sRGB colors whose likeliest name is the same in both, on a grid of 86 levels a channel.
[[nodiscard]] double agreement(const ColorNames& names, const ColorNameTable& table);

} // namespace tinct
