#include "core/features/Training.h"

#include "core/base/Error.h"
#include "core/base/Parallel.h"
#include "core/features/Descriptors.h"
#include "core/features/FeatureModelParts.h"
#include "core/features/Sift.h"
#include "core/numeric/KMeans.h"
#include "core/numeric/LinearMap.h"
#include "core/numeric/Pca.h"
#include "core/numeric/Stacking.h"

#include <array>

namespace tinct {
namespace {

constexpr std::size_t mostPhotos = 4000;
constexpr Eigen::Index sampleSize = 100'000; ///< Descriptors that are enough for a projection or a first level.
constexpr std::uint32_t seed = 1;

constexpr float shapeWhitening = 0.5F; ///< From 0 for none to 1 for equal variance along every axis.
constexpr int colorAxes = 16;
constexpr float colorWhitening = 0.3F;
constexpr float colorSpread = 12.0F; ///< In ΔE: how far a color counts for its neighbors in the palette.

struct TrainingSet {
    std::vector<Matrix> shapes; ///< RootSIFT, photo by photo.
    Matrix shapeSample;
    Matrix colorSample;
};

TrainingSet describePhotos(std::size_t photoCount, const PhotoSource& photo, const Palette& palette, const Job& job)
{
    const std::size_t count = std::min(photoCount, mostPhotos);
    const Eigen::Index step = 1 + static_cast<Eigen::Index>(count) * DetectorOptions().count / sampleSize;
    std::vector<Matrix> shapes(count);
    std::vector<Matrix> shapeSamples(count);
    std::vector<Matrix> colorSamples(count);
    parallelFor(count, job, QObject::tr("Describing photos"), [&](std::size_t index) {
        if (const QImage pixels = photo(index * photoCount / count); !pixels.isNull()) {
            Descriptors descriptors = describePicture(pixels, palette);
            takeRoots(descriptors.shapes);
            const auto some = Eigen::seqN(0, (descriptors.shapes.rows() + step - 1) / step, step);
            shapeSamples[index] = descriptors.shapes(some, Eigen::all);
            colorSamples[index] = descriptors.colors(some, Eigen::all);
            shapes[index] = std::move(descriptors.shapes);
        }
    });
    std::erase_if(shapes, [](const Matrix& own) { return own.rows() == 0; });
    if (shapes.empty()) {
        throw Error(QObject::tr("These photos have no detail to learn from. Train on a folder of everyday photos."));
    }
    return {std::move(shapes), stacked(shapeSamples, siftSize), stacked(colorSamples, palette.size())};
}

/// The principal axes, partly whitened, and then mixed so that each of `outputs` has an equal share of the variance.
Matrix balancedProjection(const Pca& pca, float whitening, int outputs)
{
    const Eigen::VectorXf gains = (pca.variances.array().max(0.0F) + 1e-9F).pow(-whitening / 2);
    const Matrix mix = randomOrthogonalProjection(outputs, static_cast<int>(gains.size()), seed);
    return mix.lazyProduct(Matrix(gains.asDiagonal() * pca.axes));
}

/// The paper's sparse projection leaves most bits zero, and takes two neighbors in the palette for unrelated colors.
/// This one spreads each color over its neighbors and keeps the directions in which real regions differ.
Embedding learnColorEmbedding(const Matrix& signatures, const Palette& palette)
{
    const std::span<const Lab> colors = palette.colors();
    Matrix spread = Matrix::NullaryExpr(palette.size(), palette.size(), [&](Eigen::Index row, Eigen::Index column) {
        const float distance = deltaE(colors[row], colors[column]) / colorSpread;
        return std::exp(-0.5F * distance * distance);
    });
    spread.colwise().normalize();
    const Pca pca = learnPca(LinearMap(spread).apply(signatures), colorAxes);
    return Embedding::atMedians(
        balancedProjection(pca, colorWhitening, FeatureModelParts::colorBits).lazyProduct(spread), signatures);
}

/// Of each descriptor and its mirror image, the one that is nearer to some center, after projection.
Matrix nearerForms(const Matrix& shapes, const LinearMap& projection, const LinearMap& closeness)
{
    Matrix plain = projection.apply(shapes);
    const Matrix mirrored = projection.apply(mirroredDescriptors(shapes));
    // Both forms are equally long, so closeness compares them as distance would.
    const Eigen::VectorXf advantage =
        closeness.apply(mirrored).rowwise().maxCoeff() - closeness.apply(plain).rowwise().maxCoeff();
    for (Eigen::Index row = 0; row < plain.rows(); ++row) {
        if (advantage[row] > 0) {
            plain.row(row) = mirrored.row(row);
        }
    }
    return plain;
}

/// The descriptors in the vocabulary's space, folded onto the half of it that holds one word of each mirror pair.
std::vector<Matrix> folded(TrainingSet& set, const LinearMap& projection, int cells, const Job& job)
{
    constexpr int rounds = 5;
    Matrix centers = kMeans(projection.apply(set.shapeSample), {.clusters = cells, .iterations = 1});
    for (int round = 0; round < rounds; ++round) {
        const Matrix half = nearerForms(set.shapeSample, projection, LinearMap::closenessTo(centers));
        centers = kMeans(half, {.clusters = cells, .iterations = 8}, job);
    }
    const LinearMap closeness = LinearMap::closenessTo(centers);
    parallelFor(set.shapes.size(),
                [&](std::size_t photo) { set.shapes[photo] = nearerForms(set.shapes[photo], projection, closeness); });
    return std::move(set.shapes);
}

/// Squared idf, scaled to 1 for a word of average frequency.
std::vector<float> wordWeights(const Vocabulary& vocabulary, std::span<const Matrix> photos, const Job& job)
{
    std::vector<std::vector<std::uint32_t>> words(photos.size());
    parallelFor(photos.size(), job, QObject::tr("Weighing visual words"),
                [&](std::size_t photo) { words[photo] = vocabulary.assign(photos[photo], 1); });
    Eigen::ArrayXf uses = Eigen::ArrayXf::Zero(wordCount / 2);
    for (const std::vector<std::uint32_t>& own : words) {
        for (const std::uint32_t word : own) {
            ++uses[word];
        }
    }
    // Counting every use, not photos, also holds down the words that come in bursts. The smoothing keeps a word that
    // is rare by chance from counting for too much.
    const float meanUses = uses.sum() / static_cast<float>(vocabulary.size());
    const float typicalIdf = std::log(static_cast<float>(wordCount) / static_cast<float>(DetectorOptions().count));
    const Eigen::ArrayXf weights = (1 - (0.75F * uses / meanUses + 0.25F).log() / typicalIdf).max(0.1F).square();
    return {weights.begin(), weights.end()};
}

} // namespace

FeatureModel trainFeatureModel(std::size_t photoCount, const PhotoSource& photo, const Palette& palette,
                               const TrainingOptions& options, const Job& job)
{
    TrainingSet set = describePhotos(photoCount, photo, palette, job);

    const std::array bothForms{set.shapeSample, mirroredDescriptors(set.shapeSample)};
    const Pca pca = learnPca(stacked(bothForms, siftSize), FeatureModelParts::shapeBits);
    Matrix projection = balancedProjection(pca, shapeWhitening, FeatureModelParts::shapeBits);
    Eigen::VectorXf bias = -projection.lazyProduct(pca.mean.transpose());

    const std::vector<Matrix> points =
        folded(set, LinearMap(projection, {bias.data(), FeatureModelParts::shapeBits}), options.cells, job);
    Vocabulary vocabulary = Vocabulary::learn(stacked(points, FeatureModelParts::shapeBits),
                                              {options.cells, options.wordsPerCell, seed}, job);
    std::vector<float> weights = wordWeights(vocabulary, points, job);
    return FeatureModel({std::move(projection), std::move(bias), std::move(vocabulary), std::move(weights),
                         learnColorEmbedding(set.colorSample, palette)});
}

} // namespace tinct
