#include "core/color/PaletteLearning.h"

#include "core/base/Error.h"
#include "core/base/Parallel.h"
#include "core/color/DominantColors.h"
#include "core/color/Signature.h"
#include "core/color/WholeLab.h"
#include "core/numeric/KMeans.h"

#include <algorithm>
#include <unordered_map>

namespace tinct {
namespace {

constexpr std::size_t mostPhotos = 10'000; // The paper's.

void forEachPhoto(std::size_t photoCount, const PhotoSource& photo, const Job& job, const QString& activity,
                  const std::function<void(std::size_t, const QImage&)>& use)
{
    const std::size_t used = std::min(photoCount, mostPhotos);
    parallelFor(used, job, activity, [&](std::size_t index) {
        if (const QImage pixels = photo(index * photoCount / used); !pixels.isNull()) {
            use(index, pixels);
        }
    });
}

} // namespace

std::vector<Lab> clusterColors(const std::vector<Lab>& colors, int size, const Job& job)
{
    std::vector<Lab> distinct;
    std::vector<std::uint32_t> rows;
    std::unordered_map<WholeLab, std::uint32_t> rowOf;
    for (const Lab color : colors) {
        const auto [entry, isNew] = rowOf.try_emplace(toWholeLab(color), distinct.size());
        if (isNew) {
            distinct.push_back(color);
        }
        rows.push_back(entry->second);
    }
    const Matrix centers = kMeans(Matrix::Map(&distinct.front().l, std::ssize(distinct), 3), rows,
                                  {.clusters = size, .iterations = paletteIterations}, job);
    std::vector<Lab> palette;
    for (const auto center : centers.rowwise()) {
        palette.push_back({center[0], center[1], center[2]});
    }
    std::ranges::stable_sort(palette, {}, perceptualRank);
    return palette;
}

std::vector<Lab> collectDominantColors(std::size_t photoCount, const PhotoSource& photo, const Job& job)
{
    std::vector<std::vector<Lab>> colorsByPhoto(std::min(photoCount, mostPhotos));
    forEachPhoto(photoCount, photo, job, QObject::tr("Collecting colors"),
                 [&](std::size_t index, const QImage& pixels) {
                     colorsByPhoto[index] = dominantBlockColors(pixels, static_cast<std::uint32_t>(index));
                 });
    std::vector<Lab> collected;
    for (const auto& colors : colorsByPhoto) {
        collected.insert(collected.end(), colors.begin(), colors.end());
    }
    if (collected.empty()) {
        throw Error(QObject::tr("There are no photos to learn a palette from."));
    }
    return collected;
}

Palette learnPalette(std::size_t photoCount, const PhotoSource& photo, int size, const Job& job)
{
    if (size < Palette::smallestSize || size > Palette::largestSize) {
        throw Error(QObject::tr("A palette has %1 to %2 colors.").arg(Palette::smallestSize).arg(Palette::largestSize));
    }
    const Palette unweighted(clusterColors(collectDominantColors(photoCount, photo, job), size, job));

    std::vector<ColorHistogram> histograms(std::min(photoCount, mostPhotos), ColorHistogram(size));
    forEachPhoto(photoCount, photo, job, QObject::tr("Weighing colors"), [&](std::size_t index, const QImage& pixels) {
        histograms[index] = colorHistogram(samplePixels(pixels), unweighted);
    });
    // As if Tinct had also seen ten photos, each with half of the colors: a few real ones then barely tilt the weights.
    constexpr float imaginedPhotos = 10;
    return Palette(unweighted.colors(), colorIdf(histograms, imaginedPhotos));
}

} // namespace tinct
