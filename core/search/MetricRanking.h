#pragma once

#include "core/color/Metrics.h"
#include "core/search/ColorRanking.h"

namespace tinct {

/// How many of the best results by L1, which is what the index is scanned with, another metric ranks again.
constexpr std::size_t metricShortList = 500;

/// The likeness of stored signatures to one query by some metric, from 0 to 1.
class MetricSimilarity {
public:
    /// `query` must outlive it.
    MetricSimilarity(ByteView query, ColorMetric metric, const Palette& palette);

    [[nodiscard]] float operator()(ByteView signature) const;

private:
    ByteView m_query;
    std::vector<float> m_shares;
    ColorMetric m_metric;
    ColorDistance m_distance;
};

/// What `rankByL1` gives for this `subjectWeight`, with the part that color has in the short list's scores measured
/// by `metric` instead. That only ever raises a score, so the short list stays ahead of the rest.
[[nodiscard]] std::vector<RankedContent> rankWithMetric(
    const SearchScope& scope, ByteView query, ColorMetric metric, float subjectWeight,
    const std::function<std::vector<RankedContent>(const SearchScope&)>& rankByL1);

} // namespace tinct
