#pragma once

#include "core/color/Lab.h"

#include <array>
#include <span>
#include <vector>

namespace tinct {

/// The ways to compare signatures in Wengert, Douze and Jégou 2011, section 2.1. Saved searches store these values.
enum class ColorMetric : std::uint8_t { L1, L2, ChiSquared, JensenShannon, Intersection, EarthMovers };

inline constexpr std::array colorMetrics{ColorMetric::L1,           ColorMetric::L2,
                                         ColorMetric::ChiSquared,   ColorMetric::JensenShannon,
                                         ColorMetric::Intersection, ColorMetric::EarthMovers};

/// As typed on the command line, such as "chi2".
[[nodiscard]] QString toText(ColorMetric metric);

/// As shown to people, such as "Chi-squared".
[[nodiscard]] QString displayName(ColorMetric metric);

/// A sentence on what it does to a search, for a tooltip.
[[nodiscard]] QString descriptionOf(ColorMetric metric);

/// One metric over one palette. Safe to share between threads.
class ColorDistance {
public:
    /// In ΔE. Moving a share any further costs no more, which is the threshold of Pele and Werman 2009.
    static constexpr int farthestMove = 20;

    ColorDistance(ColorMetric metric, std::span<const Lab> colors);

    /// Between two signatures that each sum to 1. Every metric is scaled to run from 0, for equal signatures, to at
    /// most 1, and none is ever larger than L1. The earth mover's distance takes a few hundred times as long as L1.
    [[nodiscard]] float operator()(std::span<const float> first, std::span<const float> second) const;

private:
    struct Neighbor {
        int color;
        int distance; ///< ΔE rounded up, which keeps the triangle inequality.
    };

    [[nodiscard]] float earthMovers(std::span<const float> first, std::span<const float> second) const;

    ColorMetric m_metric;
    std::vector<std::vector<Neighbor>> m_neighbors; ///< Of each color, nearer than `farthestMove`.
};

} // namespace tinct
