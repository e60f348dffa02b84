#include "core/evaluation/VectorRanking.h"

#include "core/numeric/Matrix.h"

#include <algorithm>

namespace tinct::evaluation {
namespace {

Ranking nearest(const Vectors& vectors, const ColorDistance& distance, std::size_t query, std::size_t depth)
{
    std::vector<float> scores(vectors.size());
    std::ranges::transform(vectors, scores.begin(), [&own = vectors[query], &distance](const auto& other) {
        return own.empty() || other.empty() ? unranked : -distance(own, other);
    });
    return bestScoring(scores, depth);
}

} // namespace

Vectors signaturesOf(const Vectors& histograms, const ColorRecipe& recipe)
{
    const std::vector<float> idf = colorIdf(histograms, 0);
    Vectors signatures;
    for (const ColorHistogram& histogram : histograms) {
        std::vector<float>& signature = signatures.emplace_back(makeSignature(histogram, idf, recipe.signature));
        if (recipe.hasUnitLength) {
            Eigen::VectorXf::Map(signature.data(), std::ssize(signature)).normalize();
        }
    }
    return signatures;
}

Ranker rankerByDistance(Vectors vectors, ColorMetric metric, std::span<const Lab> colors)
{
    for (std::vector<float>& vector : vectors) {
        if (std::ranges::count(vector, 0.0F) == std::ssize(vector)) {
            vector.clear();
        }
    }
    return [all = std::move(vectors), metric, distance = ColorDistance(metric, colors)](std::size_t query,
                                                                                        std::size_t depth) {
        if (metric != ColorMetric::EarthMovers) {
            return nearest(all, distance, query, depth);
        }
        Ranking ranking = nearest(all, {ColorMetric::L1, {}}, query, std::max(depth, earthMoversShortList));
        const auto shortList = std::span(ranking).first(std::min(ranking.size(), earthMoversShortList));
        std::vector<float> distances(all.size());
        for (const std::size_t photo : shortList) {
            distances[photo] = distance(all[query], all[photo]);
        }
        std::ranges::stable_sort(shortList, {}, [&](std::size_t photo) { return distances[photo]; });
        ranking.resize(std::min(ranking.size(), depth));
        return ranking;
    };
}

} // namespace tinct::evaluation
