#include "core/color/Metrics.h"

#include "core/color/Transport.h"

#include <QObject>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tinct {
namespace {

template <typename Term>
float sumOver(std::span<const float> first, std::span<const float> second, Term term)
{
    return std::transform_reduce(first.begin(), first.end(), second.begin(), 0.0F, std::plus(), term);
}

float chiSquaredTerm(float a, float b)
{
    return a + b > 0 ? (a - b) * (a - b) / (a + b) : 0;
}

float jensenShannonTerm(float a, float b)
{
    const auto fromMean = [mean = (a + b) / 2](float share) { return share > 0 ? share * std::log2(share / mean) : 0; };
    return fromMean(a) + fromMean(b);
}

} // namespace

QString toText(ColorMetric metric)
{
    constexpr std::array names{"l1", "l2", "chi2", "jensen-shannon", "intersection", "emd"};
    return names.at(static_cast<std::size_t>(metric));
}

QString displayName(ColorMetric metric)
{
    const std::array names{QObject::tr("Manhattan (L1)"), QObject::tr("Euclidean (L2)"), QObject::tr("Chi-squared"),
                           QObject::tr("Jensen–Shannon"), QObject::tr("Intersection"),   QObject::tr("Earth mover’s")};
    return names.at(static_cast<std::size_t>(metric));
}

QString descriptionOf(ColorMetric metric)
{
    const std::array sentences{
        QObject::tr("Every difference counts by its size. The default, and the quickest."),
        QObject::tr("A few large differences count for more than many small ones."),
        QObject::tr("A difference counts for more in a color that both photos have little of."),
        QObject::tr("Much like chi-squared: a color that one photo lacks altogether counts the most."),
        QObject::tr("The share of color that the photos have in common. It ranks as L1 does."),
        QObject::tr("Near colors count as partly the same, which forgives a shift in light or tint."),
    };
    return sentences.at(static_cast<std::size_t>(metric));
}

ColorDistance::ColorDistance(ColorMetric metric, std::span<const Lab> colors)
    : m_metric(metric)
    , m_neighbors(metric == ColorMetric::EarthMovers ? colors.size() : 0)
{
    for (std::size_t from = 0; from < m_neighbors.size(); ++from) {
        for (int to = 0; to < std::ssize(colors); ++to) {
            if (const int distance = static_cast<int>(std::ceil(deltaE(colors[from], colors[to])));
                distance < farthestMove) {
                m_neighbors[from].push_back({to, distance});
            }
        }
    }
}

float ColorDistance::operator()(std::span<const float> first, std::span<const float> second) const
{
    switch (m_metric) {
    case ColorMetric::L2:
        return std::sqrt(sumOver(first, second, [](float a, float b) { return (a - b) * (a - b); }) / 2);
    case ColorMetric::ChiSquared:
        return sumOver(first, second, chiSquaredTerm) / 2;
    case ColorMetric::JensenShannon:
        return sumOver(first, second, jensenShannonTerm) / 2;
    case ColorMetric::Intersection:
        return 1 - sumOver(first, second, [](float a, float b) { return std::min(a, b); });
    case ColorMetric::EarthMovers:
        return earthMovers(first, second);
    case ColorMetric::L1:
        break;
    }
    return sumOver(first, second, [](float a, float b) { return std::abs(a - b); }) / 2;
}

/// What both signatures have of a color stays in place. The rest costs `farthestMove`, less what short moves save.
float ColorDistance::earthMovers(std::span<const float> first, std::span<const float> second) const
{
    std::vector<float> surplus(first.size());
    std::ranges::transform(first, second, surplus.begin(), std::minus());
    std::vector<Route> routes;
    float moved = 0;
    for (int from = 0; from < std::ssize(surplus); ++from) {
        moved += std::abs(surplus[from]) / 2;
        if (surplus[from] > 0) {
            for (const auto [to, distance] : m_neighbors[from]) {
                if (surplus[to] < 0) {
                    routes.push_back({from, to, farthestMove - distance});
                }
            }
        }
    }
    return moved - largestGain(std::move(surplus), routes) / farthestMove;
}

} // namespace tinct
