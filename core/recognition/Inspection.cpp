#include "core/recognition/Inspection.h"

#include "core/base/Parallel.h"
#include "core/color/PixelSample.h"
#include "core/imaging/Pixels.h"
#include "core/recognition/Portmanteau.h"
#include "core/recognition/Representation.h"

#include <QObject>
#include <QPainter>

#include <numeric>

namespace tinct {
namespace {

QRectF scaledTo(const QRectF& area, QSize size)
{
    return QTransform::fromScale(size.width(), size.height()).mapRect(area);
}

/// For each cell, the mean attention of the small patches over it: 0 at chance, and 1 for the most telling color.
QImage attentionMap(QSize picture, const PhotoWords& words, const WordStatistics& statistics, int category)
{
    constexpr int coarsestLevel = 1;
    const QSize cells = cellsAt(picture, 0);
    Matrix sums = Matrix::Zero(cells.height(), cells.width());
    Matrix counts = Matrix::Constant(cells.height(), cells.width(), 1e-6F);
    const std::vector<Patch> patches = words.patches();
    for (std::size_t index = 0; index < patches.size() && patches[index].level <= coarsestLevel; ++index) {
        const QRect area = scaledTo(patches[index].area, cells).toAlignedRect() & QRect({}, cells);
        const auto covered = [&](Matrix& map) { return map.block(area.y(), area.x(), area.height(), area.width()); };
        covered(sums).array() += statistics.color(words.words()[index].color, category);
        covered(counts).array() += 1;
    }
    const float chance = 1 / static_cast<float>(statistics.color.cols());
    const float range = std::max(statistics.color.col(category).maxCoeff() - chance, 1e-3F);
    QImage map(cells, QImage::Format_RGBX8888);
    for (int y = 0; y < cells.height(); ++y) {
        for (int x = 0; x < cells.width(); ++x) {
            const float attention = std::clamp((sums(y, x) / counts(y, x) - chance) / range, 0.0F, 1.0F);
            const int level = qRound(255 * std::sqrt(attention));
            map.setPixel(x, y, qRgb(level, level, level));
        }
    }
    return map;
}

/// Takes each photo's first occurrence, then each one's second, and so on.
std::vector<PortmanteauWord::Occurrence> occurrencesOf(std::uint32_t word, const TrainingSet& set,
                                                       std::span<const std::vector<std::uint32_t>> assigned)
{
    std::vector<std::array<std::size_t, 3>> found;
    for (std::size_t photo = 0; photo < assigned.size(); ++photo) {
        // Backward, since the larger patches come last and show more.
        for (std::size_t patch = assigned[photo].size(), turn = 0; patch-- > 0;) {
            if (assigned[photo][patch] == word) {
                found.push_back({turn++, photo, patch});
            }
        }
    }
    std::ranges::sort(found);
    found.resize(std::min<std::size_t>(found.size(), montagePatches));
    std::vector<PortmanteauWord::Occurrence> occurrences;
    for (const auto& [turn, photo, patch] : found) {
        occurrences.push_back({photo, set.photos[photo].words.patches()[patch].area});
    }
    return occurrences;
}

} // namespace

QImage showAttention(const QImage& pixels, const PhotoWords& words, const WordStatistics& statistics, int category)
{
    constexpr int faintest = 36; // Of 255, so that the whole photo can still be made out.
    constexpr int fog = 128;     // Unlike black, it also stands out from a dark background.
    const QImage map = resized(attentionMap(pixels.size(), words, statistics, category), pixels.size());
    QImage shown = pixels.copy();
    for (int y = 0; y < shown.height(); ++y) {
        const Pixel* attention = pixelRow(map, y);
        for (Pixel& pixel : std::span(reinterpret_cast<Pixel*>(shown.scanLine(y)), shown.width())) {
            const int clarity = faintest + (attention++)->color.r * (255 - faintest) / 255;
            for (std::uint8_t* level : {&pixel.color.r, &pixel.color.g, &pixel.color.b}) {
                *level = static_cast<std::uint8_t>(fog + (*level - fog) * clarity / 255);
            }
        }
    }
    return shown;
}

std::vector<PortmanteauWord> tellingWords(const TrainingSet& set, int category, std::size_t count, const Job& job)
{
    const WordStatistics statistics = countWords(set);
    const Representation vocabulary{Representation::Kind::Portmanteau, 0, usualPortmanteauExponents,
                                    learnPortmanteau(set, statistics.raisedTo(usualPortmanteauExponents), job)};
    const Representer representer(vocabulary, statistics);
    std::vector<std::vector<std::uint32_t>> assigned(set.photos.size());
    parallelFor(assigned.size(), job, QObject::tr("Finding patches"),
                [&](std::size_t photo) { assigned[photo] = representer.wordsOf(set.photos[photo].words); });

    std::vector<int> order(vocabulary.portmanteau.rows());
    std::iota(order.begin(), order.end(), 0);
    const auto probability = [&](int word) { return vocabulary.portmanteau(word, category); };
    std::ranges::stable_sort(order, std::greater(), probability);
    std::vector<PortmanteauWord> words;
    for (auto word = order.begin(); word != order.end() && words.size() < count; ++word) {
        if (auto occurrences = occurrencesOf(*word, set, assigned); !occurrences.empty()) {
            words.push_back({*word, probability(*word), std::move(occurrences)});
        }
    }
    return words;
}

QImage montageOf(const PortmanteauWord& word, const PhotoSource& photo)
{
    constexpr int tile = 32;
    constexpr int pitch = tile + 1;
    QImage montage(montageSide * pitch - 1, montageSide * pitch - 1, QImage::Format_RGBA8888);
    montage.fill(Qt::transparent);
    QPainter painter(&montage);
    int place = 0;
    for (const auto& [source, area] : word.occurrences) {
        if (const QImage pixels = photo(source); !pixels.isNull()) {
            const QRect patch = scaledTo(area, pixels.size()).toAlignedRect() & pixels.rect();
            painter.drawImage(place % montageSide * pitch, place / montageSide * pitch,
                              resized(pixels.copy(patch), {tile, tile}));
            ++place;
        }
    }
    painter.end();
    return montage;
}

} // namespace tinct
