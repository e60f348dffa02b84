#include "core/recognition/Portmanteau.h"

#include <map>
#include <numeric>

namespace tinct {
namespace {

/// DITC starts by grouping words by their likeliest class and cutting the groups up. We cut by how likely it is.
std::vector<std::uint32_t> initialClusters(const Matrix& distributions, int clusters)
{
    std::vector<std::tuple<Eigen::Index, float, std::size_t>> order(distributions.rows());
    for (std::size_t word = 0; word < order.size(); ++word) {
        auto& [likeliest, probability, index] = order[word];
        probability = distributions.row(static_cast<Eigen::Index>(word)).maxCoeff(&likeliest);
        index = word;
    }
    std::ranges::sort(order);
    std::vector<std::uint32_t> assigned(order.size());
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        assigned[std::get<2>(order[rank])] = static_cast<std::uint32_t>(rank * clusters / order.size());
    }
    return assigned;
}

} // namespace

LinearMap closenessByDivergence(const Matrix& clusters)
{
    // KL(p, q) is p.log(p) - p.log(q), of which only the second term depends on the cluster.
    return LinearMap(Matrix(clusters.array().log()));
}

Matrix ditc(const Matrix& distributions, std::span<const float> weights, int clusters, const Job& job)
{
    constexpr int iterations = 12;
    Matrix centers = Matrix::Constant(clusters, distributions.cols(), 1 / static_cast<float>(distributions.cols()));
    std::vector<std::uint32_t> assigned = initialClusters(distributions, clusters);
    for (int iteration = 0; iteration < iterations; ++iteration) {
        job.throwIfCancelled();
        if (iteration > 0) {
            assigned = closenessByDivergence(centers).largestOutputs(distributions);
        }
        Matrix sums = 1e-6F * centers; // An empty cluster stays where it is.
        for (Eigen::Index word = 0; word < distributions.rows(); ++word) {
            sums.row(assigned[word]) += weights[word] * distributions.row(word);
        }
        centers = sums.array().colwise() / sums.rowwise().sum().array();
    }
    return centers;
}

Matrix learnPortmanteau(const TrainingSet& set, const WordStatistics& statistics, const Job& job)
{
    // Of half a million product words, those that a sample of the patches never shows have next to no weight.
    constexpr std::size_t sampledPatches = 50'000;
    const std::size_t perPhoto = sampledPatches / set.photos.size() + 1;
    std::map<std::pair<std::uint16_t, std::uint16_t>, float> frequencies;
    for (const PhotoFeatures& photo : set.photos) {
        const auto patches = photo.words.words();
        for (std::size_t sample = 0; sample < perPhoto; ++sample) {
            const PatchWords& patch = patches[sample * patches.size() / perPhoto];
            ++frequencies[{patch.shape, patch.color}];
        }
    }
    std::vector<PatchWords> words;
    std::vector<float> weights;
    for (const auto& [word, frequency] : frequencies) {
        words.push_back({word.first, word.second});
        weights.push_back(frequency);
    }
    return ditc(statistics.posteriors(words), weights, portmanteauWordCount(set.classCount()), job);
}

} // namespace tinct
