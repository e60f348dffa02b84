#include "core/evaluation/ColorCodebook.h"

#include "core/numeric/KMeans.h"
#include "core/numeric/LinearMap.h"

namespace tinct::evaluation {
namespace {

// What the corners of sRGB span.
constexpr Lab lowest{0, -86.2F, -107.9F};
constexpr Lab highest{100, 98.2F, 94.5F};

template <typename Range, typename ToRgb>
Matrix rgbRows(const Range& items, ToRgb rgbOf)
{
    Matrix rows(items.size(), 3);
    for (Eigen::Index row = 0; const auto& item : items) {
        const Rgb color = rgbOf(item);
        rows.row(row++) << color.r, color.g, color.b;
    }
    return rows;
}

} // namespace

ColorCodebook codebookOf(const Palette& palette)
{
    return {{palette.colors().begin(), palette.colors().end()},
            [palette](const PixelSample& sample) { return colorHistogram(sample, palette); }};
}

ColorCodebook structuredCodebook(int binsPerAxis)
{
    // The nearest center of a regular grid is that of the cell in which a color lies.
    const auto center = [binsPerAxis](float Lab::* axis, int bin) {
        return std::lerp(lowest.*axis, highest.*axis,
                         (static_cast<float>(bin % binsPerAxis) + 0.5F) / static_cast<float>(binsPerAxis));
    };
    std::vector<Lab> centers;
    for (int cell = 0; cell < binsPerAxis * binsPerAxis * binsPerAxis; ++cell) {
        centers.push_back({center(&Lab::l, cell), center(&Lab::a, cell / binsPerAxis),
                           center(&Lab::b, cell / binsPerAxis / binsPerAxis)});
    }
    return codebookOf(Palette(centers));
}

ColorCodebook learnCodebook(const std::vector<Lab>& dominantColors, int size, const Job& job)
{
    return codebookOf(Palette(clusterColors(dominantColors, size, job)));
}

ColorCodebook learnCodebookInRgb(const std::vector<Lab>& dominantColors, int size, const Job& job)
{
    const Matrix centers = kMeans(rgbRows(dominantColors, [](Lab color) { return toRgb(color); }),
                                  {.clusters = size, .iterations = paletteIterations}, job);
    std::vector<Lab> colors;
    for (const auto center : centers.rowwise()) {
        const Eigen::RowVector3<std::uint8_t> rgb = center.array().round().cast<std::uint8_t>();
        colors.push_back(toLab({rgb[0], rgb[1], rgb[2]}));
    }
    return {colors, [size, closeness = LinearMap::closenessTo(centers)](const PixelSample& sample) {
                const auto nearest =
                    closeness.largestOutputs(rgbRows(sample.pixels, [](Pixel pixel) { return pixel.color; }));
                ColorHistogram histogram(size);
                for (std::size_t i = 0; i < nearest.size(); ++i) {
                    histogram[nearest[i]] += sample.pixels[i].opacity;
                }
                normalizeL1(histogram);
                return histogram;
            }};
}

} // namespace tinct::evaluation
