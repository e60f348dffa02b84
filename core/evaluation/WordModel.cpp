#include "core/evaluation/WordModel.h"

#include "core/base/Error.h"
#include "core/base/Installation.h"
#include "core/base/Parallel.h"
#include "core/evaluation/OpponentSift.h"
#include "core/features/Descriptors.h"
#include "core/numeric/StoredMatrix.h"

#include <algorithm>

namespace tinct::evaluation {
namespace {

constexpr std::string_view magic = "TINCTBL1";
constexpr int bits = LbocEmbedding::bits;

/// Medians are stored at a byte each. Those of unit descriptors lie within ±0.5, and a word's spread is about 0.04.
constexpr float medianStep = 1.0F / 256;
using StoredMedians = Eigen::Matrix<std::int8_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

constexpr std::size_t mostPhotos = 4000;
constexpr VocabularyOptions usualVocabulary{.cells = 160, .wordsPerCell = 125};
constexpr VocabularyOptions largeVocabulary{.cells = 800, .wordsPerCell = 250};
constexpr Eigen::Index fewestPerWord = 20;
constexpr int opponentStep = 3; ///< Its descriptors are three times as long, so a third of them take the same memory.
constexpr int colorStep = 20;   ///< 64 medians need few.

/// Gathers rows from many photos at once in the photos' order, without holding them twice.
class RowPile {
public:
    RowPile(std::size_t photos, int mostPerPhoto, int columns)
        : m_rows(static_cast<Eigen::Index>(photos) * mostPerPhoto, columns)
        , m_counts(photos)
        , m_room(mostPerPhoto)
    {
    }

    void put(std::size_t photo, const Matrix& rows)
    {
        m_counts[photo] = std::min(rows.rows(), m_room);
        m_rows.middleRows(static_cast<Eigen::Index>(photo) * m_room, m_counts[photo]) = rows.topRows(m_counts[photo]);
    }

    [[nodiscard]] Matrix take()
    {
        Eigen::Index end = 0;
        for (Eigen::Index first = 0; const Eigen::Index count : m_counts) {
            m_rows.middleRows(end, count) = m_rows.middleRows(first, count).eval();
            end += count;
            first += m_room;
        }
        m_rows.conservativeResize(end, Eigen::NoChange);
        return std::move(m_rows);
    }

private:
    Matrix m_rows;
    std::vector<Eigen::Index> m_counts;
    Eigen::Index m_room;
};

std::vector<Region> everyNth(const std::vector<Region>& regions, std::size_t step)
{
    std::vector<Region> some;
    for (std::size_t i = 0; i < regions.size(); i += step) {
        some.push_back(regions[i]);
    }
    return some;
}

Vocabulary learnVocabulary(const Matrix& descriptors, VocabularyOptions options, const Job& job)
{
    options.cells = static_cast<int>(
        std::clamp<Eigen::Index>(descriptors.rows() / (fewestPerWord * options.wordsPerCell), 1, options.cells));
    return Vocabulary::learn(descriptors, options, job);
}

WordModel learnWithEmbedding(const Matrix& descriptors, const Job& job)
{
    constexpr Eigen::Index chunk = 4096;
    const Vocabulary vocabulary = learnVocabulary(descriptors, usualVocabulary, job);
    std::vector<std::uint32_t> words(descriptors.rows());
    parallelFor((descriptors.rows() + chunk - 1) / chunk, job, QObject::tr("Learning medians"), [&](std::size_t index) {
        const Eigen::Index first = static_cast<Eigen::Index>(index) * chunk;
        std::ranges::copy(vocabulary.assign(descriptors.middleRows(first, std::min(chunk, descriptors.rows() - first))),
                          words.begin() + first);
    });
    return {vocabulary, LbocEmbedding::learn(descriptors, Matrix(0, bits), words, vocabulary.size(), 0)};
}

} // namespace

const WordModel& WordModel::builtIn()
{
    static const WordModel model = fromBytes(mapFile(resourcePath("baselines.bin")));
    return model;
}

Bytes WordModel::toBytes() const
{
    const StoredMedians medians =
        (shapes.value().shape.thresholds.array() / medianStep).round().max(-127).min(127).cast<std::int8_t>();
    ByteWriter writer;
    writer.putMagic(magic);
    writer.putArray(vocabulary.bytes());
    writer.putArray(std::span(medians.data(), medians.size()));
    putMatrix(writer, shapes.value().shape.projection);
    putMatrix(writer, colors.value().color.projection);
    putMatrix(writer, colors.value().color.thresholds);
    return writer.take();
}

WordModel WordModel::fromBytes(const SharedBytes& bytes)
{
    ByteReader reader(bytes.view(), "The model of the published methods");
    reader.expectMagic(magic);
    WordModel model{Vocabulary({std::make_shared<SharedBytes>(bytes), reader.viewArray<std::uint8_t>()}),
                    LbocEmbedding(), LbocEmbedding()};
    const Eigen::Index words = model.vocabulary.size();
    const auto medians = reader.viewArray<std::int8_t>();
    reader.require(model.vocabulary.dimensions() == siftSize && std::ssize(medians) == words * bits);
    model.shapes->shape = {getMatrix(reader, bits, siftSize),
                           StoredMedians::Map(medians.data(), words, bits).cast<float>() * medianStep};
    model.colors->color = {getMatrix(reader, bits, Palette::builtIn().size()), getMatrix(reader, 1, bits)};
    reader.require(reader.atEnd());
    return model;
}

CodedFeatures WordModel::encode(const Matrix& descriptors, const Matrix& colorSignatures) const
{
    CodedFeatures features{vocabulary.assign(descriptors)};
    if (shapes) {
        features.shapes = shapes->encode(descriptors, colorSignatures, features.words);
    }
    if (colors) {
        features.colors = colors->encode(descriptors, colorSignatures, features.words);
    }
    return features;
}

WordModels learnWordModels(const TrainingPhotos& photos, WordModelSet wanted, const Job& job)
{
    const std::size_t count = std::min(photos.count, mostPhotos);
    const int regionCount = DetectorOptions().count;
    const bool wantsAll = wanted == WordModelSet::All;
    RowPile siftPile(count, regionCount, siftSize);
    RowPile colorPile(count, regionCount / colorStep + 1, Palette::builtIn().size());
    RowPile opponentPile(wantsAll ? count : 0, regionCount / opponentStep + 1, opponentSiftSize);
    parallelFor(count, job, QObject::tr("Describing training photos"), [&](std::size_t index) {
        if (const QImage pixels = photos.photo(index * photos.count / count); !pixels.isNull()) {
            const Descriptors found = describePicture(pixels, Palette::builtIn(), {}, Exposure::AsShot);
            siftPile.put(index, found.shapes);
            const Eigen::Index colorCount = (found.colors.rows() + colorStep - 1) / colorStep;
            colorPile.put(index, found.colors(Eigen::seqN(0, colorCount, colorStep), Eigen::all));
            if (wantsAll) {
                opponentPile.put(index,
                                 describeOpponentSift(workingPicture(pixels), everyNth(found.regions, opponentStep)));
            }
        }
    });
    const Matrix sift = siftPile.take();
    if (sift.rows() == 0) {
        throw Error(QObject::tr("These photos have no detail to learn from. Train on a folder of everyday photos."));
    }
    WordModel learned = learnWithEmbedding(sift, job);
    learned.colors = LbocEmbedding::learn(Matrix(0, siftSize), colorPile.take(), {}, 1, bits);
    // Rounded as when it ships, so that the same photos give the same scores either way.
    WordModels models{WordModel::fromBytes(SharedBytes(learned.toBytes()))};
    if (wantsAll) {
        models.opponent = learnWithEmbedding(opponentPile.take(), job);
        models.large = WordModel{learnVocabulary(sift, largeVocabulary, job)};
    }
    return models;
}

} // namespace tinct::evaluation
