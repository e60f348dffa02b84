#include "core/search/Enlargement.h"

#include "core/imaging/MatView.h"
#include "core/search/BlockDct.h"
#include "core/search/Resampling.h"

#include <Eigen/Cholesky>

namespace tinct {
namespace {

using Kernel = ResamplingFilter::Kernel;

/// A weighted sum of these comes close to any enlargement, sharpened or softened.
constexpr auto enlargers = std::to_array<ResamplingFilter>({
    {Kernel::Box},
    {Kernel::Triangle},
    {Kernel::Mitchell},
    {Kernel::CatmullRom},
    {Kernel::SharpCubic},
    {Kernel::Lanczos3},
    {.kernel = Kernel::Mitchell, .blur = 1.5F},
    {.kernel = Kernel::Mitchell, .blur = 2.5F},
});

constexpr int tileSide = 3 * dctSide;
constexpr int tilesAcross = 14;

constexpr float leastContrast = 2;  ///< In levels. A block that varies by less has no detail to lose.
constexpr float faintestDetail = 6; ///< A coefficient, beyond what the large picture's quantization may have added.
constexpr double leastDetailedShare = 0.05;

/// A block of the large picture, and what each enlarger makes of the small picture there. A last row of ones lets the
/// fit change the brightness.
struct Sample {
    Block actual;
    Eigen::Matrix<double, enlargers.size() + 1, dctSide * dctSide> enlarged;
};

std::vector<Sample> sampleBlocks(const cv::Mat& large, const cv::Mat& small)
{
    const AxisMapping across{double(small.cols) / large.cols};
    const AxisMapping down{double(small.rows) / large.rows};
    std::vector<Sample> samples;
    for (const cv::Rect& tile : spreadTiles(large.size(), tileSide, tilesAcross)) {
        const cv::Mat_<float> actual = planesOf(large(tile))[Luma];
        std::array<cv::Mat_<float>, enlargers.size()> enlarged;
        for (std::size_t i = 0; i < enlargers.size(); ++i) {
            enlarged[i] = planesOf(Resampler(small, enlargers[i], across, down)(tile))[Luma];
        }
        forEachBlock(tile.size(), [&](int x, int y) {
            Sample sample{blockAt(actual, x, y)};
            if (std::sqrt((sample.actual - sample.actual.mean()).square().mean()) < leastContrast) {
                return;
            }
            sample.enlarged.setOnes();
            for (Eigen::Index i = 0; i < std::ssize(enlargers); ++i) {
                sample.enlarged.row(i) = blockAt(enlarged[i], x, y).reshaped<Eigen::RowMajor>().cast<double>();
            }
            samples.push_back(sample);
        });
    }
    return samples;
}

} // namespace

bool hasDetailBeyond(const SavedPicture& large, const SavedPicture& small)
{
    const QImage largePixels = asStored(large.pixels, large.compression.orientation);
    const QImage smallPixels = asStored(small.pixels, large.compression.orientation);
    const std::vector<Sample> samples = sampleBlocks(matView(largePixels), matView(smallPixels));

    // The sum of enlargers that comes closest to the large picture, by least squares.
    constexpr int terms = enlargers.size() + 1;
    Eigen::Matrix<double, terms, terms> products = Eigen::Matrix<double, terms, terms>::Identity();
    Eigen::Vector<double, terms> correlations = Eigen::Vector<double, terms>::Zero();
    for (const Sample& sample : samples) {
        products += sample.enlarged.lazyProduct(sample.enlarged.transpose());
        correlations += sample.enlarged * sample.actual.reshaped<Eigen::RowMajor>().cast<double>().matrix();
    }
    const Eigen::Vector<double, terms> weights = products.ldlt().solve(correlations);

    const Block noise = quantizationSteps(large.compression, Luma) / 2 + faintestDetail;
    const auto isDetailed = [&](const Sample& sample) {
        const Eigen::RowVector<float, dctSide * dctSide> fitted = (weights.transpose() * sample.enlarged).cast<float>();
        const Block rest = sample.actual - Eigen::Map<const Block>(fitted.data()).max(0).min(255);
        return (forwardDct(rest).abs() > noise).any();
    };
    return double(std::ranges::count_if(samples, isDetailed)) > leastDetailedShare * double(samples.size());
}

} // namespace tinct
