#include "core/search/Enlargement.h"

#include "core/imaging/MatView.h"
#include "core/search/BlockDct.h"
#include "core/search/ReducerFit.h"

#include <Eigen/Cholesky>
#include <opencv2/core.hpp>

#include <algorithm>

namespace tinct {
namespace {

using Kernel = ResamplingFilter::Kernel;

struct Enlarger {
    ResamplingFilter filter;
    double shift = 0; ///< Along the diagonal, in pixels of the small picture.
};

/// A weighted sum of these comes close to any enlargement, sharpened or softened. The shifted ones make up for what
/// the fitted geometry misses.
constexpr auto enlargers = std::to_array<Enlarger>({
    {{Kernel::Box}},
    {{Kernel::Triangle}},
    {{Kernel::Mitchell}},
    {{Kernel::CatmullRom}},
    {{Kernel::SharpCubic}},
    {{Kernel::Lanczos3}},
    {{Kernel::CatmullRom}, -0.5},
    {{Kernel::CatmullRom}, 0.5},
    {{.kernel = Kernel::Mitchell, .blur = 1.5F}},
    {{.kernel = Kernel::Mitchell, .blur = 2.5F}},
});

constexpr int tileSide = 3 * dctSide;
constexpr int tilesAcross = 14;

constexpr float leastContrast = 1;  ///< In levels. A block that varies by less has no detail to lose.
constexpr float faintestDetail = 6; ///< A coefficient, beyond what the large picture's quantization may have added.
constexpr double leastDetailedShare = 0.05;

/// Real detail goes with contrast, while grain that was added is as strong in the calmest blocks as anywhere. So detail
/// has to be this many times what is usual in the calmest eighth.
constexpr float aboveGrain = 2;

/// A block of the large picture, and what each enlarger makes of the small picture there. A last row of ones lets the
/// fit change the brightness.
struct Sample {
    Block actual;
    float contrast = 0; ///< Of the small picture there, in levels.
    Eigen::Matrix<double, enlargers.size() + 1, dctSide * dctSide> enlarged;
};

std::vector<Sample> sampleBlocks(const cv::Mat& large, const cv::Mat& small)
{
    // Programs differ by half a pixel in how they lay one picture on the other, and that shift must not pass for
    // detail.
    const Geometry geometry = fitGeometry(large, small);
    const AxisMapping across = geometry.across.inverted();
    const AxisMapping down = geometry.down.inverted();
    std::vector<Sample> samples;
    for (const cv::Rect& tile : spreadTiles(large.size(), tileSide, tilesAcross)) {
        const cv::Mat_<float> actual = planesOf(large(tile))[Luma];
        std::array<cv::Mat_<float>, enlargers.size()> enlarged;
        for (std::size_t i = 0; i < enlargers.size(); ++i) {
            const auto& [filter, shift] = enlargers[i];
            const Resampler enlarge(small, filter, {across.scale, across.offset + shift},
                                    {down.scale, down.offset + shift});
            enlarged[i] = planesOf(enlarge(tile))[Luma];
        }
        forEachBlock(tile.size(), [&](int x, int y) {
            Sample sample{blockAt(actual, x, y)};
            const Block smooth = blockAt(enlarged.back(), x, y);
            sample.contrast = std::sqrt((smooth - smooth.mean()).square().mean());
            sample.enlarged.setOnes();
            for (Eigen::Index i = 0; i < std::ssize(enlargers); ++i) {
                sample.enlarged.row(i) = blockAt(enlarged[i], x, y).reshaped<Eigen::RowMajor>().cast<double>();
            }
            samples.push_back(sample);
        });
    }
    return samples;
}

/// Whether the rows of a plane come in runs of equal ones, as when it was enlarged this many times by repeating pixels.
/// Programs differ in which rows they repeat, so no one enlarger predicts that.
bool repeatsRows(const cv::Mat& plane, double factor)
{
    constexpr double faint = 0.35; // Of the largest step nearby. Compression keeps equal rows from being quite equal.
    constexpr double leastShare = 0.6; // Of the repeats that such an enlargement has.
    std::vector<double> steps;
    for (int y = 1; y < plane.rows; ++y) {
        steps.push_back(cv::norm(plane.row(y), plane.row(y - 1), cv::NORM_L1));
    }
    const auto reach = static_cast<std::ptrdiff_t>(std::ceil(factor)) - 1;
    int repeats = 0;
    int judged = 0;
    for (auto step = steps.begin() + std::min(reach, std::ssize(steps)); steps.end() - step > reach; ++step) {
        const double largest = *std::max_element(step - reach, step + reach + 1);
        judged += largest > 0 ? 1 : 0;
        repeats += *step < faint * largest ? 1 : 0;
    }
    return repeats > leastShare * (1 - 1 / factor) * judged;
}

bool repeatsPixels(const cv::Mat& large, cv::Size small)
{
    cv::Mat green;
    cv::extractChannel(large, green, 1);
    return repeatsRows(green, double(large.rows) / small.height)
        && repeatsRows(green.t(), double(large.cols) / small.width);
}

} // namespace

bool hasDetailBeyond(const SavedPicture& large, const SavedPicture& small)
{
    const QImage largePixels = asStored(large.pixels, large.compression.orientation);
    const QImage smallPixels = asStored(small.pixels, large.compression.orientation);
    if (repeatsPixels(matView(largePixels), matView(smallPixels).size())) {
        return false;
    }
    std::vector<Sample> samples = sampleBlocks(matView(largePixels), matView(smallPixels));
    std::ranges::sort(samples, {}, &Sample::contrast);

    // The sum of enlargers that comes closest to the large picture, by least squares.
    constexpr int terms = enlargers.size() + 1;
    Eigen::Matrix<double, terms, terms> products = Eigen::Matrix<double, terms, terms>::Identity();
    Eigen::Vector<double, terms> correlations = Eigen::Vector<double, terms>::Zero();
    for (const Sample& sample : samples) {
        products += sample.enlarged.lazyProduct(sample.enlarged.transpose());
        correlations += sample.enlarged * sample.actual.reshaped<Eigen::RowMajor>().cast<double>().matrix();
    }
    const Eigen::Vector<double, terms> weights = products.ldlt().solve(correlations);

    const auto restOf = [&](const Sample& sample) -> Block {
        const Eigen::RowVector<float, dctSide * dctSide> fitted = (weights.transpose() * sample.enlarged).cast<float>();
        return forwardDct(sample.actual - Eigen::Map<const Block>(fitted.data()).max(0).min(255)).abs();
    };
    std::vector<float> calmRests;
    for (const Sample& sample : std::span(samples).first(samples.size() / 8 + 1)) {
        calmRests.push_back(restOf(sample).maxCoeff());
    }
    std::ranges::sort(calmRests);
    const float grain = calmRests[calmRests.size() / 2];

    const Block noise = (quantizationSteps(large.compression, Luma) / 2 + faintestDetail).max(aboveGrain * grain);
    std::erase_if(samples, [](const Sample& sample) { return sample.contrast < leastContrast; });
    const auto isDetailed = [&](const Sample& sample) { return (restOf(sample) > noise).any(); };
    return double(std::ranges::count_if(samples, isDetailed)) > leastDetailedShare * double(samples.size());
}

} // namespace tinct
