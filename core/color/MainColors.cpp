#include "core/color/MainColors.h"

#include <algorithm>
#include <array>

namespace tinct {
namespace {

constexpr std::size_t mostColors = 10;
constexpr float sameColorDeltaE = 5;

struct Cluster {
    Lab mean;
    float weight = 0;

    void absorb(const Cluster& other)
    {
        weight += other.weight;
        const float pull = other.weight / weight;
        mean = {mean.l + pull * (other.mean.l - mean.l), mean.a + pull * (other.mean.a - mean.a),
                mean.b + pull * (other.mean.b - mean.b)};
    }
};

/// Gathers colors in fixed regions of Lab. Unlike free clustering, that changes little when a photo is re-encoded.
class Regions {
public:
    void add(Lab color, float weight)
    {
        if (weight > 0) {
            m_clusters[regionOf(color)].absorb({color, weight});
        }
    }

    [[nodiscard]] std::vector<Cluster> used() const
    {
        std::vector<Cluster> clusters;
        std::ranges::copy_if(m_clusters, std::back_inserter(clusters), [](const Cluster& c) { return c.weight > 0; });
        return clusters;
    }

private:
    static constexpr int hues = 10;
    static constexpr int tints = 1 + 2 * hues; ///< Gray, and each hue muted or vivid.
    static constexpr int lightnesses = 4;

    static int regionOf(Lab color)
    {
        constexpr float grayChroma = 10;
        constexpr float vividChroma = 35;
        const float strength = chroma(color);
        const int tint =
            strength < grayChroma ? 0 : 1 + 2 * static_cast<int>(hue(color) * hues) + (strength > vividChroma ? 1 : 0);
        return std::clamp(static_cast<int>(color.l * lightnesses / 100), 0, lightnesses - 1) * tints + tint;
    }

    std::array<Cluster, std::size_t{lightnesses} * tints> m_clusters{};
};

/// Joins the two clusters that it costs least to join, unless they are few enough and all distinct.
bool joinClosestPair(std::vector<Cluster>& clusters, float totalWeight)
{
    const bool tooMany = clusters.size() > mostColors;
    const float negligible = 0.005F * totalWeight;
    std::optional<std::pair<std::size_t, std::size_t>> cheapest;
    float lowestCost = std::numeric_limits<float>::max();
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        for (std::size_t j = i + 1; j < clusters.size(); ++j) {
            const float gap = deltaE(clusters[i].mean, clusters[j].mean);
            const float lighter = std::min(clusters[i].weight, clusters[j].weight);
            const float cost = gap * gap * lighter;
            if ((tooMany || gap < sameColorDeltaE || lighter < negligible) && cost < lowestCost) {
                lowestCost = cost;
                cheapest = {i, j};
            }
        }
    }
    if (cheapest) {
        clusters[cheapest->first].absorb(clusters[cheapest->second]);
        clusters.erase(clusters.begin() + static_cast<std::ptrdiff_t>(cheapest->second));
    }
    return cheapest.has_value();
}

std::vector<ColorShare> summarize(const Regions& regions)
{
    std::vector<Cluster> clusters = regions.used();
    float totalWeight = 0;
    for (const Cluster& cluster : clusters) {
        totalWeight += cluster.weight;
    }
    while (joinClosestPair(clusters, totalWeight)) {
    }
    std::ranges::stable_sort(clusters, std::greater(), &Cluster::weight);

    std::vector<ColorShare> colors;
    for (const Cluster& cluster : clusters) {
        colors.push_back({toRgb(cluster.mean), cluster.weight / totalWeight});
    }
    return colors;
}

} // namespace

std::vector<ColorShare> mainColors(const PixelSample& sample)
{
    Regions regions;
    for (const auto [color, opacity] : sample.pixels) {
        regions.add(toLab(color), opacity);
    }
    return summarize(regions);
}

std::vector<ColorShare> mainColors(const ColorHistogram& histogram, const Palette& palette)
{
    Regions regions;
    for (int color = 0; color < palette.size(); ++color) {
        regions.add(palette.colors()[color], histogram[color]);
    }
    return summarize(regions);
}

std::vector<ColorShare> paletteColors(const ColorHistogram& histogram, const Palette& palette)
{
    std::vector<ColorShare> colors;
    for (int color = 0; color < palette.size(); ++color) {
        colors.push_back({toRgb(palette.colors()[color]), histogram[color]});
    }
    return colors;
}

} // namespace tinct
