#include "core/evaluation/Timings.h"

#include "core/index/ColorSegmentBuilder.h"
#include "core/search/ColorRanking.h"

#include <algorithm>
#include <ctime>

namespace tinct::evaluation {
namespace {

constexpr std::size_t segmentCount = 20;
constexpr std::size_t timedSearches = 9;
constexpr std::size_t neighborCount = 100;

/// Of all threads, so that a time is that of one core.
double cpuMilliseconds()
{
    return 1e3 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

double medianTime(std::size_t count, const std::function<void(std::size_t)>& work)
{
    std::vector<double> times;
    for (std::size_t i = 0; i < count; ++i) {
        const double start = cpuMilliseconds();
        work(i);
        times.push_back(cpuMilliseconds() - start);
    }
    std::ranges::sort(times);
    return times[count / 2];
}

} // namespace

double timeSignature(const ColorCodebook& codebook, std::span<const PixelSample> samples)
{
    const std::vector<float> idf(codebook.colors.size(), 1);
    return medianTime(samples.size(),
                      [&](std::size_t i) { static_cast<void>(makeSignature(codebook.count(samples[i]), idf)); });
}

double timeSearch(const Vectors& signatures, std::size_t rows)
{
    const int size = static_cast<int>(signatures.front().size());
    std::vector<ColorDescription> stored;
    for (const std::vector<float>& signature : signatures) {
        stored.push_back({quantizeSignature(signature), Bytes(size)});
    }
    Snapshot snapshot{Palette::builtIn()}; // The scan reads neither the palette nor whether ids repeat.
    std::vector<ColorSegmentBuilder::Key> keys;
    for (std::size_t row = 0; row < rows / segmentCount; ++row) {
        keys.emplace_back(static_cast<ContentId>(row), ContentHash{0, row});
        snapshot.live.insert(static_cast<ContentId>(row));
    }
    const ColorSegmentBuilder builder(
        size, keys, [&](ContentId content) { return stored[static_cast<std::size_t>(content) % stored.size()]; });
    while (snapshot.colors.size() < segmentCount) {
        snapshot.colors.push_back(builder.build());
    }
    return medianTime(timedSearches, [&](std::size_t i) {
        static_cast<void>(
            rankBySignature({snapshot, snapshot.live, neighborCount}, stored[i % stored.size()].signature));
    });
}

} // namespace tinct::evaluation
