#include "core/search/Reduction.h"

#include "core/imaging/MatView.h"
#include "core/search/BlockDct.h"
#include "core/search/Enlargement.h"
#include "core/search/ReducerFit.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>

// A JPEG encoder rounds each cosine coefficient to a step that the file states, so it moves none by more than half of
// that step. This finds the filter that the small picture was resized with, reduces the large one in the same way, and
// takes from their difference all that such rounding explains. What is left has to be next to nothing, in every block.

namespace tinct {
namespace {

// What may be left unexplained, in levels. A true copy leaves a quarter of the first, and half of the second.
constexpr float largestRest = 4;            ///< In any one pixel.
constexpr double largestTypicalRest = 0.3;  ///< The root mean square over the picture.
constexpr double largestLosslessRest = 0.4; ///< The same where no steps take up the rounding of pixels, which is 0.29.
constexpr double largestMeanShift = 0.75; ///< Of the whole picture. Rounding down instead of to the nearest gives 0.5.

// A filter that is not matched exactly leaves more where there is fine detail. So a block may leave a share of its
// detail as well: a multiple of the share that nine in ten of the detailed blocks stay below, and never more than a
// quarter.
constexpr float leastDetail = 16;
constexpr float leastMismatch = 0.02F;
constexpr float mismatchMargin = 4;
constexpr float largestMismatch = 0.25F;

/// Rounding a coefficient to a step leaves an error whose mean square is 1/12 of the step's square. If it is clearly
/// less, then the large picture has that rounding in it too, and so was made from the small one.
constexpr double leastRoundingError = 0.07;

constexpr int tileSide = 128; ///< A multiple of the largest unit of JPEG's blocks.

/// A decoder cuts off what overshoots black or white, as beside print. So a pixel that has reached either end may have
/// been further out, and this finds out how far by alternating projections. What lies past the
/// edge of the picture is unknown in the same way, in both directions.
Block unexplainedWithClipping(const Block& difference, const Block& steps, const Block& atTop, const Block& atBottom)
{
    constexpr int rounds = 30;
    constexpr float farthest = 128;
    Block cutOff = Block::Zero();
    Block rest = unexplained(difference, steps);
    for (int round = 0; round < rounds && (atTop + atBottom).any(); ++round) {
        cutOff = (cutOff - 1.5F * rest).min(farthest * atTop).max(-farthest * atBottom);
        rest = unexplained(difference + cutOff, steps);
    }
    return rest;
}

/// How strong the upper half of a block's frequencies is, in levels.
float fineDetailOf(const Block& pixels)
{
    Block coefficients = forwardDct(pixels);
    coefficients.topLeftCorner<dctSide / 2, dctSide / 2>().setZero();
    return inverseDct(coefficients).abs().maxCoeff();
}

/// Compares the small picture with the reduced large one, a tile at a time.
class Comparison {
public:
    explicit Comparison(const Compression& compression)
        : m_compression(compression)
    {
    }

    /// Returns false as soon as one block is not explained.
    bool add(const cv::Mat& actual, const cv::Mat& expected)
    {
        const auto own = planesOf(actual);
        const auto reduced = planesOf(expected);
        const auto [atTop, atBottom] = clippedPixels(actual);
        const cv::Mat_<float> atEither = subsampled(cv::max(atTop, atBottom));
        for (const Plane plane : {Luma, BlueChroma, RedChroma, Alpha}) {
            if (plane == BlueChroma || plane == RedChroma) {
                addPlane(plane, subsampled(own[plane]), subsampled(softened(reduced[plane])), atEither, atEither);
            } else {
                addPlane(plane, own[plane], reduced[plane], atTop, atBottom);
            }
        }
        return m_worstMismatch <= largestMismatch;
    }

    [[nodiscard]] bool isExplainedAsAWhole() const
    {
        const double limit =
            m_compression.kind == Compression::Kind::Lossless ? largestLosslessRest : largestTypicalRest;
        return m_worstMismatch <= leastMismatch + mismatchMargin * usualMismatch()
            && std::ranges::all_of(std::array{Luma, BlueChroma, RedChroma, Alpha}, [&](Plane plane) {
                   return std::sqrt(m_rests[plane] / m_blocks[plane]) <= limit
                       && std::abs(m_shifts[plane]) / m_blocks[plane] <= largestMeanShift;
               });
    }

    /// Whether the large picture lacks the small one's rounding. That cannot be told without coarse steps.
    [[nodiscard]] bool wasCompressedLater() const { return m_roundingError >= leastRoundingError * m_roundedCount; }

private:
    [[nodiscard]] float usualMismatch() const
    {
        std::vector<float> mismatches = m_mismatches;
        const auto usual = mismatches.begin() + std::ssize(mismatches) * 9 / 10;
        std::ranges::nth_element(mismatches, usual);
        return mismatches.empty() ? 0 : *usual;
    }

    /// 1 where a color of the pixel is at that end of its range, and else 0.
    static std::pair<cv::Mat_<float>, cv::Mat_<float>> clippedPixels(const cv::Mat_<cv::Vec4b>& pixels)
    {
        std::pair<cv::Mat_<float>, cv::Mat_<float>> ends(pixels.size(), pixels.size());
        for (int y = 0; y < pixels.rows; ++y) {
            for (int x = 0; x < pixels.cols; ++x) {
                const cv::Vec4b& pixel = pixels(y, x);
                ends.first(y, x) = std::max({pixel[0], pixel[1], pixel[2]}) == 255 ? 1 : 0;
                ends.second(y, x) = std::min({pixel[0], pixel[1], pixel[2]}) == 0 ? 1 : 0;
            }
        }
        return ends;
    }

    [[nodiscard]] cv::Size subsampling() const
    {
        const QSize factors =
            m_compression.kind == Compression::Kind::OtherLossy ? QSize(2, 2) : m_compression.chromaSubsampling;
        return {std::clamp(factors.width(), 1, 4), std::clamp(factors.height(), 1, 4)};
    }

    [[nodiscard]] cv::Mat_<float> subsampled(const cv::Mat_<float>& plane) const
    {
        const auto [across, down] = subsampling();
        cv::Mat_<float> padded;
        cv::copyMakeBorder(plane, padded, 0, (down - plane.rows % down) % down, 0,
                           (across - plane.cols % across) % across, cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
        cv::resize(padded, padded, {padded.cols / across, padded.rows / down}, 0, 0, cv::INTER_AREA);
        return padded;
    }

    /// What chroma becomes when an encoder subsamples it and a decoder interpolates it.
    [[nodiscard]] cv::Mat_<float> softened(const cv::Mat_<float>& plane) const
    {
        cv::Mat_<float> result;
        cv::resize(subsampled(plane), result, {}, subsampling().width, subsampling().height, cv::INTER_LINEAR);
        return result(cv::Rect({}, plane.size()));
    }

    void addPlane(Plane plane, const cv::Mat_<float>& actual, const cv::Mat_<float>& expected,
                  const cv::Mat_<float>& atTop, const cv::Mat_<float>& atBottom)
    {
        const Block steps = quantizationSteps(m_compression, plane);
        forEachBlock(actual.size(), [&](int x, int y) {
            const Block own = blockAt(actual, x, y);
            const Block reduced = blockAt(expected, x, y);
            Block rest = unexplained(own - reduced, steps);
            if (rest.abs().maxCoeff() > 1 && !steps.isZero()) {
                Block isPadding = Block::Ones();
                isPadding.topLeftCorner(std::min(dctSide, actual.rows - y), std::min(dctSide, actual.cols - x)) = 0;
                rest = unexplainedWithClipping(own - reduced, steps, blockAt(atTop, x, y).max(isPadding),
                                               blockAt(atBottom, x, y).max(isPadding));
            }
            addMismatch(rest.abs().maxCoeff(), reduced, plane);
            m_rests[plane] += rest.square().mean();
            const bool isClipped = (blockAt(atTop, x, y) + blockAt(atBottom, x, y)).any(); // That shifts its mean.
            m_shifts[plane] += isClipped ? 0 : (own - reduced).mean();
            ++m_blocks[plane];
            if (plane == Luma && m_compression.kind == Compression::Kind::Jpeg) {
                addRounding(forwardDct(own), forwardDct(reduced), steps);
            }
        });
    }

    void addMismatch(float rest, const Block& expected, Plane plane)
    {
        constexpr float pixelRounding = 0.5F;
        if (plane != Luma && rest <= largestRest) {
            return;
        }
        const float detail = fineDetailOf(expected);
        if (plane == Luma && detail >= leastDetail) {
            m_mismatches.push_back(std::max(0.0F, rest - pixelRounding) / detail);
        }
        m_worstMismatch = std::max(m_worstMismatch, (rest - largestRest) / std::max(detail, 1.0F));
    }

    /// Only the coefficients that survived count, and only where the step is well above the rounding of pixels.
    void addRounding(const Block& actual, const Block& expected, const Block& steps)
    {
        constexpr float finestStep = 6;
        Block counts = (steps >= finestStep && actual.abs() > steps / 2).cast<float>();
        counts(0, 0) = 0;
        m_roundingError += (counts * ((actual - expected) / steps.max(1)).square()).sum();
        m_roundedCount += counts.sum();
    }

    const Compression& m_compression;
    std::vector<float> m_mismatches; ///< For each detailed block of luma, what is left of it as a share of its detail.
    float m_worstMismatch = 0;
    std::array<double, PlaneCount> m_shifts{};
    std::array<double, PlaneCount> m_rests{};
    std::array<double, PlaneCount> m_blocks{};
    double m_roundingError = 0;
    double m_roundedCount = 0;
};

} // namespace

bool hasShapeOf(QSize small, QSize large)
{
    const auto fits = [](int length, int other, int largeLength, int largeOther) {
        return std::abs(double(length) * largeOther / largeLength - other) <= 1;
    };
    return fits(small.width(), small.height(), large.width(), large.height())
        || fits(small.height(), small.width(), large.height(), large.width());
}

Reduction checkReduction(const SavedPicture& small, const SavedPicture& large)
{
    const QImage smallPixels = asStored(small.pixels, small.compression.orientation);
    const QImage largePixels = asStored(large.pixels, small.compression.orientation);
    const cv::Mat actual = matView(smallPixels);
    const cv::Mat source = matView(largePixels);
    const Resampler reduce = fitReducer(source, actual, quantizationSteps(small.compression, Luma));

    Comparison comparison(small.compression);
    for (int y = 0; y < actual.rows; y += tileSide) {
        for (int x = 0; x < actual.cols; x += tileSide) {
            const cv::Rect tile = cv::Rect(x, y, tileSide, tileSide) & cv::Rect({}, actual.size());
            if (!comparison.add(actual(tile), reduce(tile))) {
                return Reduction::Differs;
            }
        }
    }
    if (!comparison.isExplainedAsAWhole()) {
        return Reduction::Differs;
    }
    return hasDetailBeyond(large, small) && comparison.wasCompressedLater() ? Reduction::Proven
                                                                            : Reduction::NoMoreDetail;
}

} // namespace tinct
