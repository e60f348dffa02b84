#include "core/features/FeatureModel.h"

#include "core/base/Installation.h"
#include "core/base/Parallel.h"
#include "core/features/Descriptors.h"
#include "core/features/FeatureModelParts.h"
#include "core/features/Sift.h"
#include "core/numeric/LinearMap.h"
#include "core/numeric/StoredMatrix.h"

#include <algorithm>
#include <mutex>

namespace tinct {
namespace {

/// Its version changes with the detector and the descriptors too, since a model fits only those it was trained on.
constexpr std::string_view magic = "TINCTFM1";
constexpr int shapeBits = FeatureModelParts::shapeBits;
constexpr int colorBits = FeatureModelParts::colorBits;

constexpr int storedCells = 4; ///< Cells of the vocabulary that are searched for a stored feature's word.
constexpr int queryCells = 6;
constexpr int queryRegions = 1200;
constexpr float queryRivalShare = 0.8F;
constexpr int queryWords = 3;
constexpr std::uint32_t queryTasks = 8;

Bytes pack(const FeatureModelParts& parts)
{
    ByteWriter writer;
    writer.putMagic(magic);
    writer.put<std::uint64_t>(0);
    putMatrix(writer, parts.shapeProjection);
    putMatrix(writer, parts.shapeBias.transpose());
    putMatrix(writer, parts.colors.projection);
    putMatrix(writer, parts.colors.thresholds);
    writer.putArray(parts.weights);
    writer.putArray(parts.vocabulary.bytes());
    Bytes bytes = writer.take();
    // Stored, because hashing the whole model would be most of the cost of opening it.
    const std::uint64_t fingerprint = hashOf(bytes).low;
    std::memcpy(&bytes[magic.size()], &fingerprint, sizeof fingerprint);
    return bytes;
}

struct Entry {
    Word word;
    std::uint32_t region;
    ShapeCode shape;

    friend auto operator<=>(const Entry&, const Entry&) = default;
};

std::vector<Entry> findWords(const FeatureModelParts& parts, const Matrix& shapes, int wordsPerRegion)
{
    const std::span<const float> bias(parts.shapeBias.data(), shapeBits);
    const Matrix plain = LinearMap(parts.shapeProjection, bias).apply(shapes);
    const Matrix mirrored = LinearMap(mirroredDescriptors(parts.shapeProjection), bias).apply(shapes);

    // Somebody waits for a query, so it gets all cores. Photos that are indexed have one each.
    const bool isQuery = wordsPerRegion > 1;
    const std::uint32_t tasks = isQuery ? queryTasks : 1;
    std::vector<Entry> entries;
    std::mutex mutex;
    parallelFor(tasks, [&](std::size_t task) {
        std::vector<Entry> found;
        Matrix forms(2, shapeBits);
        for (auto region = static_cast<std::uint32_t>(task); region < shapes.rows(); region += tasks) {
            forms << plain.row(region), mirrored.row(region);
            for (const auto [word, form, distance] :
                 parts.vocabulary.nearest(forms, wordsPerRegion, isQuery ? queryCells : storedCells)) {
                found.push_back({static_cast<Word>(2 * word + form), region,
                                 parts.vocabulary.sidesOfCenter(word, forms.row(form))});
            }
        }
        const std::scoped_lock lock(mutex);
        entries.insert(entries.end(), found.begin(), found.end());
    });
    std::ranges::sort(entries);
    return entries;
}

} // namespace

FeatureModel::FeatureModel(SharedBytes bytes)
    : m_bytes(std::move(bytes))
{
    ByteReader reader(m_bytes.view(), "The feature model");
    reader.expectMagic(magic);
    m_fingerprint = reader.get<std::uint64_t>();
    Matrix shapeProjection = getMatrix(reader, shapeBits, siftSize);
    Eigen::VectorXf shapeBias = getMatrix(reader, shapeBits, 1);
    Embedding colors;
    colors.projection = getMatrix(reader, colorBits, Palette::builtIn().size());
    colors.thresholds = getMatrix(reader, 1, colorBits);
    m_weights = reader.viewArray<float>();
    Vocabulary vocabulary({std::make_shared<SharedBytes>(m_bytes), reader.viewArray<std::uint8_t>()});
    reader.require(reader.atEnd() && m_weights.size() == wordCount / 2 && vocabulary.dimensions() == shapeBits
                   && vocabulary.size() <= std::ssize(m_weights));
    m_parts = std::make_shared<FeatureModelParts>(FeatureModelParts{
        std::move(shapeProjection), std::move(shapeBias), std::move(vocabulary), {}, std::move(colors)});
}

FeatureModel::FeatureModel(const FeatureModelParts& parts)
    : FeatureModel(SharedBytes(pack(parts)))
{
}

const FeatureModel& FeatureModel::builtIn()
{
    static const FeatureModel model(mapFile(resourcePath("features.bin")));
    return model;
}

DecodeOptions FeatureModel::decodeOptions()
{
    return {.atLeast = 480, .atMost = 1024}; // Past the working size, so that a panorama keeps some height.
}

LocalFeatures FeatureModel::extract(const QImage& pixels) const
{
    return encode(describePicture(pixels, Palette::builtIn()), 1);
}

LocalFeatures FeatureModel::extractQuery(const QImage& pixels) const
{
    return encode(describePicture(pixels, Palette::builtIn(), {queryRegions, queryRivalShare}), queryWords);
}

LocalFeatures FeatureModel::encode(Descriptors descriptors, int wordsPerRegion) const
{
    takeRoots(descriptors.shapes);
    const std::vector<std::uint64_t> colors = m_parts->colors.encode(descriptors.colors);
    LocalFeatures features{.size = descriptors.size};
    for (const Entry& entry : findWords(*m_parts, descriptors.shapes, wordsPerRegion)) {
        features.words.push_back(entry.word);
        features.shapes.push_back(entry.shape);
        features.colors.push_back(static_cast<ColorCode>(colors[entry.region]));
        features.regions.emplace_back(descriptors.regions[entry.region]);
    }
    return features;
}

} // namespace tinct
