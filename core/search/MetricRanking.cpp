#include "core/search/MetricRanking.h"

#include "core/search/PairScore.h"

#include <algorithm>

namespace tinct {

MetricSimilarity::MetricSimilarity(ByteView query, ColorMetric metric, const Palette& palette)
    : m_query(query)
    , m_shares(expandSignature(query))
    , m_metric(metric)
    , m_distance(metric, palette.colors())
{
}

float MetricSimilarity::operator()(ByteView signature) const
{
    // The other metrics need shares that sum to 1, which a wholly transparent picture does not have.
    if (m_metric == ColorMetric::L1 || signatureMass(m_query) == 0 || signatureMass(signature) == 0) {
        return colorSimilarity(m_query, signature);
    }
    return std::clamp(1 - m_distance(m_shares, expandSignature(signature)), 0.0F, 1.0F);
}

std::vector<RankedContent> rankWithMetric(const SearchScope& scope, ByteView query, ColorMetric metric,
                                          float subjectWeight,
                                          const std::function<std::vector<RankedContent>(const SearchScope&)>& rankByL1)
{
    const float colorShare = scoreParts(1, 0, 0, subjectWeight).color;
    if (metric == ColorMetric::L1 || colorShare == 0) {
        return rankByL1(scope);
    }
    std::vector<RankedContent> ranking =
        rankByL1({scope.snapshot, scope.allowed, std::max(scope.count, metricShortList)});
    const MetricSimilarity similarity(query, metric, scope.snapshot.palette);
    for (RankedContent& match : std::span(ranking).first(std::min(ranking.size(), metricShortList))) {
        const ByteView signature = scope.snapshot.colorsOf(match.content)->signature();
        const float change = colorShare * (similarity(signature) - colorSimilarity(query, signature));
        match.score = std::clamp(match.score + change, 0.0F, 1.0F);
    }
    std::ranges::sort(ranking, ranksBefore);
    ranking.resize(std::min(ranking.size(), scope.count));
    return ranking;
}

} // namespace tinct
