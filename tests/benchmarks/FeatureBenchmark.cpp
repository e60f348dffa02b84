// Times feature extraction beside OpenCV's SIFT, and measures how often each detector finds a region again under a
// known warp, beside OpenCV's and VLFeat's. Arguments are photos or folders; without any, it uses made-up scenes.

#include "core/features/Descriptors.h"
#include "core/features/FeatureModel.h"
#include "core/features/Sift.h"
#include "core/imaging/MatView.h"
#include "core/imaging/Pixels.h"
#include "core/search/TransformFit.h"
#include "tests/support/Scenes.h"
#include "tests/support/Warps.h"

#include <benchmark/benchmark.h>
#include <opencv2/features2d.hpp>
#include <opencv2/imgproc.hpp>
extern "C" {
#include <vl/covdet.h>
}

#include <ctime>

namespace tinct {
namespace {

constexpr std::size_t mostPhotos = 12;
const int regionCount = DetectorOptions().count;
std::vector<QImage> photos;

cv::Mat grayOf(const QImage& pixels)
{
    cv::Mat gray;
    cv::cvtColor(matView(pixels), gray, cv::COLOR_RGBA2GRAY);
    return gray;
}

/// With its contrast threshold low, so that like ours it finds enough to keep the best.
cv::Ptr<cv::SIFT> openCvSift()
{
    return cv::SIFT::create(regionCount, 3, 0.01);
}

template <typename Work>
double millisecondsOf(Work work)
{
    const std::clock_t start = std::clock();
    work();
    return 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// `sift` is regions and descriptors, as OpenCV gives. `stored` adds colors, words and codes, at the working size.
void extraction(benchmark::State& state)
{
    std::map<std::string, double> sums;
    for (std::size_t index = 0; [[maybe_unused]] auto round : state) {
        const QImage pixels = shrunk(photos[index++ % photos.size()], static_cast<int>(state.range(0)));
        sums["sift_ms"] += millisecondsOf([&] {
            const ScaleSpace space(grayPlane(pixels));
            sums["features"] += static_cast<double>(describeRegions(space, detectRegions(space)).rows());
        });
        sums["stored_ms"] += millisecondsOf([&] { benchmark::DoNotOptimize(FeatureModel::builtIn().extract(pixels)); });
        sums["opencv_ms"] += millisecondsOf([&] {
            std::vector<cv::KeyPoint> keypoints;
            cv::Mat descriptors;
            openCvSift()->detectAndCompute(grayOf(pixels), cv::noArray(), keypoints, descriptors);
            sums["opencv_features"] += descriptors.rows;
        });
    }
    for (const auto& [name, sum] : sums) {
        state.counters[name] = {sum, benchmark::Counter::kAvgIterations};
    }
    state.counters["speedup"] = sums["opencv_ms"] / sums["sift_ms"];
}
BENCHMARK(extraction)->ArgName("side")->Arg(512)->Arg(1024)->Iterations(2 * mostPhotos)->Unit(benchmark::kMillisecond);

std::vector<Region> tinctRegions(const QImage& pixels)
{
    return detectRegions(ScaleSpace(grayPlane(pixels)));
}

std::vector<Region> openCvRegions(const QImage& pixels)
{
    std::vector<cv::KeyPoint> keypoints;
    openCvSift()->detect(grayOf(pixels), keypoints);
    std::vector<Region> regions;
    for (const cv::KeyPoint& keypoint : keypoints) {
        regions.push_back(Region::circle(keypoint.pt.x, keypoint.pt.y, keypoint.size / 2));
    }
    return regions;
}

std::vector<Region> vlFeatRegions(const QImage& pixels)
{
    cv::Mat plane;
    grayOf(pixels).convertTo(plane, CV_32F, 1.0 / 255);
    const std::unique_ptr<VlCovDet, decltype(&vl_covdet_delete)> detector(vl_covdet_new(VL_COVDET_METHOD_HESSIAN),
                                                                          vl_covdet_delete);
    vl_covdet_set_first_octave(detector.get(), 0);
    vl_covdet_set_peak_threshold(detector.get(), 2e-5);
    vl_covdet_put_image(detector.get(), plane.ptr<float>(), plane.cols, plane.rows);
    vl_covdet_detect(detector.get());
    vl_covdet_drop_features_outside(detector.get(), 2);
    const std::span features(static_cast<VlCovDetFeature*>(vl_covdet_get_features(detector.get())),
                             vl_covdet_get_num_features(detector.get()));
    std::ranges::sort(features, std::greater(),
                      [](const VlCovDetFeature& feature) { return std::abs(feature.peakScore); });
    std::vector<Region> regions;
    for (const VlCovDetFeature& feature : features.first(std::min<std::size_t>(features.size(), regionCount))) {
        VlFrameOrientedEllipse frame;
        if (vl_covdet_extract_affine_shape_for_frame(detector.get(), &frame, feature.frame) == VL_ERR_OK) {
            regions.push_back({frame.x, frame.y, frame.a11, frame.a21, frame.a12, frame.a22});
        }
    }
    return regions;
}

/// Whether two ellipses, at three times their scale, overlap by 60% of their union.
bool overlap(const Region& first, const Region& second)
{
    constexpr int steps = 12;
    constexpr double radius = 3;
    if (std::hypot(first.x - second.x, first.y - second.y) > radius * first.scale()) {
        return false;
    }
    const QTransform toSecond = frameOf(first) * frameOf(second).inverted();
    double inFirst = 0;
    double inBoth = 0;
    for (int row = -steps; row <= steps; ++row) {
        for (int column = -steps; column <= steps; ++column) {
            const QPointF point = radius / steps * QPointF(column, row);
            const QPointF other = toSecond.map(point);
            const bool isInFirst = QPointF::dotProduct(point, point) <= radius * radius;
            inFirst += isInFirst ? 1 : 0;
            inBoth += isInFirst && QPointF::dotProduct(other, other) <= radius * radius ? 1 : 0;
        }
    }
    const double inSecond = inFirst / std::abs(toSecond.determinant());
    return inBoth >= 0.6 * (inFirst + inSecond - inBoth);
}

/// One-to-one correspondences over the smaller number of regions that both pictures show (Mikolajczyk et al. 2005).
double repeatedShare(std::vector<Region> before, std::vector<Region> after, const test::Warp& warp)
{
    const QRectF frame = warp.pixels.rect();
    const QTransform back = warp.transform.inverted();
    std::ranges::transform(before, before.begin(), RegionMap(warp.transform));
    std::erase_if(before, [&](const Region& region) { return !frame.contains(region.x, region.y); });
    std::erase_if(after, [&](const Region& region) { return !frame.contains(back.map(QPointF(region.x, region.y))); });
    const std::size_t possible = std::max<std::size_t>(1, std::min(before.size(), after.size()));
    double found = 0;
    for (const Region& region : before) {
        const auto partner = std::ranges::find_if(after, [&](const Region& other) { return overlap(region, other); });
        if (partner != after.end()) {
            after.erase(partner);
            ++found;
        }
    }
    return found / static_cast<double>(possible);
}

void repeatability(benchmark::State& state, double degrees, double zoom, double slant)
{
    const std::map<std::string, std::vector<Region> (*)(const QImage&)> detectors{
        {"tinct_%", tinctRegions}, {"opencv_%", openCvRegions}, {"vlfeat_%", vlFeatRegions}};
    for (std::size_t index = 0; [[maybe_unused]] auto round : state) {
        const QImage pixels = workingPicture(photos[index++ % photos.size()]);
        const test::Warp warp = test::warped(pixels, degrees, zoom, slant);
        for (const auto& [name, detect] : detectors) {
            state.counters[name].value += 100 * repeatedShare(detect(pixels), detect(warp.pixels), warp);
            state.counters[name].flags = benchmark::Counter::kAvgIterations;
        }
    }
}
BENCHMARK_CAPTURE(repeatability, turned_40_degrees, 40, 1, 1)->Iterations(mostPhotos);
BENCHMARK_CAPTURE(repeatability, twice_as_near, 0, 2, 1)->Iterations(mostPhotos);
BENCHMARK_CAPTURE(repeatability, from_45_degrees, 0, 1, 0.707)->Iterations(mostPhotos);
BENCHMARK_CAPTURE(repeatability, from_60_degrees, 0, 1.2, 0.5)->Iterations(mostPhotos);

} // namespace
} // namespace tinct

int main(int argc, char** argv)
{
    using namespace tinct;
    benchmark::Initialize(&argc, argv);
    const std::vector<Path> files = filesBelow(std::vector<Path>(argv + 1, argv + argc));
    for (std::uint32_t index = 0; index < mostPhotos; ++index) {
        photos.push_back(files.empty() ? test::scene(index, {1024, 768})
                                       : readPicture(files[index * files.size() / mostPhotos], {1024, 1024}).pixels);
    }
    cv::setNumThreads(0);
    benchmark::RunSpecifiedBenchmarks();
}
