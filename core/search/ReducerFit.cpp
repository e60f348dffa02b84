#include "core/search/ReducerFit.h"

#include <Eigen/Cholesky>
#include <opencv2/core.hpp>

#include <algorithm>
#include <map>

namespace tinct {
namespace {

using Kernel = ResamplingFilter::Kernel;

/// Those of Pillow, ImageMagick, libvips, FFmpeg and Qt, and those of OpenCV and Android, which do not average.
constexpr auto reducers = std::to_array<ResamplingFilter>({
    {Kernel::Lanczos3},
    {.kernel = Kernel::Lanczos3, .clipsBetweenAxes = true},
    {.kernel = Kernel::CatmullRom, .clipsBetweenAxes = true},
    {Kernel::Lanczos2},
    {Kernel::CatmullRom},
    {Kernel::SharpCubic},
    {Kernel::Mitchell},
    {Kernel::Triangle},
    {Kernel::Area},
    {Kernel::Box},
    {Kernel::Triangle, false},
    {Kernel::SharpCubic, false},
    {Kernel::Box, false},
});

constexpr int sampleSide = 2 * dctSide;
constexpr int candidatesAcross = 24;
constexpr std::size_t sampleCount = 48;

/// In pixels of the small picture. Programs round its size in different ways, which shifts its far edge by less than
/// this.
constexpr double largestDrift = 0.8;

/// Filters differ only where there is contrast, and a page may have that in a few lines alone.
std::vector<cv::Rect> busiestTiles(const cv::Mat& picture)
{
    std::multimap<double, cv::Rect, std::greater<>> byContrast;
    for (const cv::Rect& tile : spreadTiles(picture.size(), sampleSide, candidatesAcross)) {
        cv::Scalar mean;
        cv::Scalar deviation;
        cv::meanStdDev(picture(tile), mean, deviation);
        byContrast.emplace(deviation[1], tile);
    }
    std::vector<cv::Rect> tiles;
    for (auto tile = byContrast.begin(); tile != byContrast.end() && tiles.size() < sampleCount; ++tile) {
        tiles.push_back(tile->second);
    }
    return tiles;
}

class Fit {
public:
    Fit(const cv::Mat& large, const cv::Mat& small)
        : m_large(large)
        , m_size(small.size())
        , m_tiles(busiestTiles(small))
    {
        for (const cv::Rect& tile : m_tiles) {
            m_actual.push_back(planesOf(small(tile))[Luma]);
        }
    }

    [[nodiscard]] Geometry frameOnFrame() const
    {
        return {{double(m_large.cols) / m_size.width}, {double(m_large.rows) / m_size.height}};
    }

    /// The filter that leaves the least unexplained, and how much that is. The plain difference would favor soft
    /// filters, since compression softens too, so it only settles ties.
    [[nodiscard]] std::pair<ResamplingFilter, double> bestFilter(const Geometry& geometry, const Block& steps) const
    {
        constexpr double tieBreak = 1e-4;
        std::array<double, reducers.size()> errors{};
        for (std::size_t filter = 0; filter < reducers.size(); ++filter) {
            for (std::size_t tile = 0; tile < m_tiles.size(); ++tile) {
                const cv::Mat_<float> difference = m_actual[tile] - reduced(tile, reducers[filter], geometry);
                forEachBlock(difference.size(), [&](int x, int y) {
                    const Block block = blockAt(difference, x, y);
                    errors[filter] += unexplained(block, steps).square().sum() + tieBreak * block.square().sum();
                });
            }
        }
        const auto least = std::ranges::min_element(errors);
        return {reducers[least - errors.begin()], *least};
    }

    /// One step of Gauss and Newton's method, as in Lucas and Kanade (1981), on the offset and scale of each axis.
    [[nodiscard]] Geometry refined(const Geometry& geometry, ResamplingFilter filter) const
    {
        const double step = 0.1 * geometry.across.scale;
        Geometry right = geometry;
        Geometry lower = geometry;
        right.across.offset += step;
        lower.down.offset += step;
        Eigen::Matrix4d products = Eigen::Matrix4d::Identity();
        Eigen::Vector4d correlations = Eigen::Vector4d::Zero();
        for (std::size_t tile = 0; tile < m_tiles.size(); ++tile) {
            const cv::Mat_<float> here = reduced(tile, filter, geometry);
            const cv::Mat across = (reduced(tile, filter, right) - here) / step;
            const cv::Mat down = (reduced(tile, filter, lower) - here) / step;
            const cv::Mat difference = m_actual[tile] - here;
            const cv::Point center = (m_tiles[tile].tl() + m_tiles[tile].br()) / 2;
            Eigen::Matrix<double, 4, 2> shares;
            shares << 1, 0, double(center.x) / m_size.width, 0, 0, 1, 0, double(center.y) / m_size.height;
            const Eigen::Matrix2d slopes{{across.dot(across), across.dot(down)}, {across.dot(down), down.dot(down)}};
            products += shares * slopes * shares.transpose();
            correlations += shares * Eigen::Vector2d(across.dot(difference), down.dot(difference));
        }
        const Eigen::Vector4d change = products.ldlt().solve(correlations);
        return {{geometry.across.scale + change[1] / m_size.width, geometry.across.offset + change[0]},
                {geometry.down.scale + change[3] / m_size.height, geometry.down.offset + change[2]}};
    }

    [[nodiscard]] Geometry closestGeometry() const
    {
        constexpr ResamplingFilter smooth{Kernel::CatmullRom};
        return refined(refined(frameOnFrame(), smooth), smooth);
    }

    [[nodiscard]] bool keepsTheFrame(const Geometry& geometry) const
    {
        const auto keeps = [](AxisMapping mapping, int small, int large) {
            const double drift =
                std::max(std::abs(mapping.offset), std::abs(mapping.offset + mapping.scale * small - large));
            return drift <= largestDrift * large / small;
        };
        return keeps(geometry.across, m_size.width, m_large.cols) && keeps(geometry.down, m_size.height, m_large.rows);
    }

private:
    [[nodiscard]] cv::Mat_<float> reduced(std::size_t tile, ResamplingFilter filter, const Geometry& geometry) const
    {
        return planesOf(Resampler(m_large, filter, geometry.across, geometry.down)(m_tiles[tile]))[Luma];
    }

    const cv::Mat& m_large;
    cv::Size m_size;
    std::vector<cv::Rect> m_tiles;
    std::vector<cv::Mat_<float>> m_actual;
};

} // namespace

Geometry fitGeometry(const cv::Mat& large, const cv::Mat& small)
{
    return Fit(large, small).closestGeometry();
}

Resampler fitReducer(const cv::Mat& large, const cv::Mat& small, const Block& lumaSteps)
{
    const Fit fit(large, small);
    const Geometry plain = fit.frameOnFrame();
    const auto [filter, error] = fit.bestFilter(plain, lumaSteps);

    if (const Geometry shifted = fit.closestGeometry(); fit.keepsTheFrame(shifted)) {
        if (const auto [other, otherError] = fit.bestFilter(shifted, lumaSteps); otherError < error) {
            return {large, other, shifted.across, shifted.down};
        }
    }
    return {large, filter, plain.across, plain.down};
}

} // namespace tinct
