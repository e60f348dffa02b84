#include "core/color/PaletteLearning.h"

#include "core/base/Error.h"
#include "core/base/Parallel.h"
#include "core/color/Signature.h"
#include "core/imaging/Pixels.h"
#include "core/numeric/KMeans.h"

#include <algorithm>
#include <array>
#include <random>

namespace tinct {
namespace {

// All four are the paper's.
constexpr int pictureSide = 256;
constexpr int blockSide = 16;
constexpr std::ptrdiff_t fewestOccurrences = 5;
constexpr std::size_t mostPhotos = 10'000;

using WholeLab = std::array<std::int8_t, 3>;

WholeLab dominantColor(std::vector<WholeLab>& block, std::mt19937& random)
{
    std::ranges::sort(block);
    WholeLab best = block[random() % block.size()];
    std::ptrdiff_t most = fewestOccurrences;
    unsigned ties = 0;
    for (auto run = block.begin(); run != block.end();) {
        const auto end = std::find_if(run, block.end(), [run](const WholeLab& color) { return color != *run; });
        if (end - run > most) {
            most = end - run;
            ties = 0;
        }
        if (end - run == most && random() % ++ties == 0) {
            best = *run;
        }
        run = end;
    }
    return best;
}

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
    const Matrix centers = kMeans(Matrix::Map(&colors.front().l, std::ssize(colors), 3),
                                  {.clusters = size, .iterations = paletteIterations}, job);
    std::vector<Lab> palette;
    for (const auto center : centers.rowwise()) {
        palette.push_back({center[0], center[1], center[2]});
    }
    std::ranges::stable_sort(palette, {}, perceptualRank);
    return palette;
}

std::vector<Lab> dominantBlockColors(const QImage& pixels, std::uint32_t seed)
{
    const QImage square = resized(pixels, {pictureSide, pictureSide});
    const auto whole = [](float value) { return static_cast<std::int8_t>(std::lrint(value)); };
    std::mt19937 random(seed);
    std::vector<Lab> colors;
    std::vector<WholeLab> block;
    for (int top = 0; top < pictureSide; top += blockSide) {
        for (int left = 0; left < pictureSide; left += blockSide) {
            block.clear();
            for (int i = 0; i < blockSide * blockSide; ++i) {
                if (const Pixel pixel = pixelRow(square, top + i / blockSide)[left + i % blockSide];
                    pixel.opacity > 127) {
                    const Lab lab = toLab(pixel.color);
                    block.push_back({whole(lab.l), whole(lab.a), whole(lab.b)});
                }
            }
            if (!block.empty()) {
                const auto [l, a, b] = dominantColor(block, random);
                colors.push_back({static_cast<float>(l), static_cast<float>(a), static_cast<float>(b)});
            }
        }
    }
    return colors;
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
