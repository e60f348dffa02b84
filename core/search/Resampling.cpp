#include "core/search/Resampling.h"

#include <Eigen/Core>
#include <opencv2/core.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace tinct {
namespace {

using Kernel = ResamplingFilter::Kernel;

/// The cubic family of Mitchell and Netravali (1988), equation 8.
double cubic(double x, double b, double c)
{
    return x < 1 ? ((12 - 9 * b - 6 * c) * x * x * x + (-18 + 12 * b + 6 * c) * x * x + 6 - 2 * b) / 6
         : x < 2 ? ((-b - 6 * c) * x * x * x + (6 * b + 30 * c) * x * x + (-12 * b - 48 * c) * x + 8 * b + 24 * c) / 6
                 : 0;
}

double lanczos(double x, int lobes)
{
    const double angle = std::numbers::pi * x;
    return x < 1e-6 ? 1 : x < lobes ? lobes * std::sin(angle) * std::sin(angle / lobes) / (angle * angle) : 0;
}

/// The weight of a source pixel that lies `offset` pixels from the center of a kernel which is `width` times its own
/// size.
double weightAt(Kernel kernel, double offset, double width)
{
    const double x = std::abs(offset) / width;
    switch (kernel) {
    case Kernel::Box:
        return offset > -width / 2 && offset <= width / 2 ? 1 : 0;
    case Kernel::Area:
        return std::clamp(width / 2 + 0.5 - std::abs(offset), 0.0, 1.0);
    case Kernel::Triangle:
        return std::max(0.0, 1 - x);
    case Kernel::Mitchell:
        return cubic(x, 1.0 / 3, 1.0 / 3);
    case Kernel::CatmullRom:
        return cubic(x, 0, 0.5);
    case Kernel::SharpCubic:
        return cubic(x, 0, 0.75);
    case Kernel::Lanczos2:
        return lanczos(x, 2);
    case Kernel::Lanczos3:
        break;
    }
    return lanczos(x, 3);
}

/// The source pixels that make one target pixel, along one axis.
struct Taps {
    int first = 0;
    std::vector<float> weights;
};

std::vector<Taps> tapsOf(cv::Range targets, int sourceLength, ResamplingFilter filter, AxisMapping mapping)
{
    const double width = filter.blur * (filter.isWidened ? std::max(1.0, mapping.scale) : 1.0);
    const double reach = 0.5
                       + width
                             * (filter.kernel == Kernel::Lanczos3  ? 3
                                : filter.kernel > Kernel::Triangle ? 2
                                                                   : 1);
    std::vector<Taps> all;
    for (int target = targets.start; target < targets.end; ++target) {
        const double center = std::clamp(mapping.offset + mapping.scale * (target + 0.5), 0.5, sourceLength - 0.5);
        Taps& taps = all.emplace_back(Taps{std::max(0, static_cast<int>(std::ceil(center - reach - 0.5)))});
        for (int source = taps.first; source < sourceLength && source + 0.5 <= center + reach; ++source) {
            taps.weights.push_back(static_cast<float>(weightAt(filter.kernel, source + 0.5 - center, width)));
        }
        const float sum = std::reduce(taps.weights.begin(), taps.weights.end());
        for (float& weight : taps.weights) {
            weight /= sum;
        }
    }
    return all;
}

cv::Range sourcesOf(const std::vector<Taps>& taps)
{
    return {taps.front().first, taps.back().first + static_cast<int>(taps.back().weights.size())};
}

} // namespace

Resampler::Resampler(const cv::Mat& source, ResamplingFilter filter, AxisMapping across, AxisMapping down)
    : m_source(source)
    , m_filter(filter)
    , m_across(across)
    , m_down(down)
{
}

cv::Mat Resampler::operator()(const cv::Rect& area) const
{
    const std::vector<Taps> across = tapsOf({area.x, area.br().x}, m_source.cols, m_filter, m_across);
    const std::vector<Taps> down = tapsOf({area.y, area.br().y}, m_source.rows, m_filter, m_down);
    const cv::Range columns = sourcesOf(across);
    const cv::Range rows = sourcesOf(down);
    cv::Mat source;
    m_source(rows, columns).convertTo(source, CV_32F);

    using Pixels = Eigen::Array4Xf;
    Pixels narrowed(4, area.width * rows.size()); // The source's rows at the target's width, one after another.
    for (int row = 0; row < rows.size(); ++row) {
        const Eigen::Map<const Pixels> line(source.ptr<float>(row), 4, columns.size());
        for (int x = 0; x < area.width; ++x) {
            Eigen::Array4f sum = Eigen::Array4f::Zero();
            for (int column = across[x].first - columns.start; const float weight : across[x].weights) {
                sum += weight * line.col(column++);
            }
            narrowed.col(row * area.width + x) = sum;
        }
    }
    if (m_filter.clipsBetweenAxes) {
        narrowed = narrowed.max(0).min(255);
    }
    cv::Mat target = cv::Mat::zeros(area.size(), CV_32FC4);
    for (int y = 0; y < area.height; ++y) {
        Eigen::Map<Pixels> line(target.ptr<float>(y), 4, area.width);
        for (Eigen::Index row = down[y].first - rows.start; const float weight : down[y].weights) {
            line += weight * narrowed.middleCols(row++ * area.width, area.width);
        }
        line = line.max(0).min(255);
    }
    return target;
}

} // namespace tinct
