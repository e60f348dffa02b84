// Times a top-100 search of a million color signatures on one core beside Faiss's flat L1 index, and measures how often
// a sketch finds its photo. Arguments are photos or folders; without any, it uses made-up scenes.

#include "core/base/Parallel.h"
#include "core/imaging/Decode.h"
#include "core/imaging/Pixels.h"
#include "core/index/ColorSegmentBuilder.h"
#include "core/search/ColorRanking.h"
#include "tests/support/Scenes.h"

#include <benchmark/benchmark.h>
#include <faiss/IndexFlat.h>
#include <omp.h>

#include <ctime>
#include <random>

namespace tinct {
namespace {

struct Source {
    ColorDescription colors;
    QImage blobs; ///< The photo at 4 x 4 pixels.
};

std::vector<Source> sources;

/// A blend of two real signatures, so that colors are as uneven as real ones.
ColorDescription madeUpColors(std::mt19937& random)
{
    ColorDescription colors = sources[random() % sources.size()].colors;
    const ColorSignature& other = sources[random() % sources.size()].colors.signature;
    const unsigned weight = random() % 64;
    for (std::size_t i = 0; i < other.size(); ++i) {
        colors.signature[i] =
            static_cast<std::uint8_t>((colors.signature[i] * (128 - weight) + other[i] * weight + 64) / 128);
    }
    return colors;
}

Snapshot snapshotOf(std::size_t count, const std::function<ColorDescription(std::size_t)>& colorsOf)
{
    constexpr std::size_t segmentSize = 65536;
    Snapshot snapshot{Palette::builtIn()};
    for (std::size_t first = 0; first < count; first += segmentSize) {
        std::vector<ColorSegmentBuilder::Key> keys;
        std::vector<ColorDescription> colors;
        for (std::size_t id = first; id < std::min(count, first + segmentSize); ++id) {
            keys.emplace_back(static_cast<ContentId>(id), ContentHash{0, id});
            colors.push_back(colorsOf(id));
            snapshot.live.insert(static_cast<ContentId>(id));
        }
        const auto source = [&](ContentId content) { return colors[static_cast<std::size_t>(content) - first]; };
        snapshot.colors.push_back(ColorSegmentBuilder(snapshot.palette.size(), keys, source).build());
    }
    return snapshot;
}

void signatureScan(benchmark::State& state)
{
    constexpr std::size_t top = 100;
    std::mt19937 random(1);
    faiss::IndexFlat peer(Palette::builtIn().size(), faiss::METRIC_L1);
    const Snapshot snapshot = snapshotOf(state.range(0), [&](std::size_t) {
        ColorDescription colors = madeUpColors(random);
        peer.add(1, expandSignature(colors.signature).data());
        return colors;
    });

    double ours = 0;
    double theirs = 0;
    double agreeing = 0;
    for ([[maybe_unused]] auto round : state) {
        const ColorSignature query = madeUpColors(random).signature;
        std::array<float, top> distances{};
        std::array<faiss::Index::idx_t, top> ids{};

        const std::clock_t start = std::clock();
        const std::vector<RankedContent> found = rankBySignature({snapshot, snapshot.live, top}, query);
        const std::clock_t middle = std::clock();
        peer.search(1, expandSignature(query).data(), top, distances.data(), ids.data());
        theirs += 1e3 * static_cast<double>(std::clock() - middle) / CLOCKS_PER_SEC;
        ours += 1e3 * static_cast<double>(middle - start) / CLOCKS_PER_SEC;
        for (const RankedContent& match : found) {
            agreeing += static_cast<double>(std::ranges::count(ids, static_cast<faiss::Index::idx_t>(match.content)));
        }
    }
    state.counters["tinct_ms"] = {ours, benchmark::Counter::kAvgIterations};
    state.counters["faiss_ms"] = {theirs, benchmark::Counter::kAvgIterations};
    state.counters["same_of_100"] = {agreeing, benchmark::Counter::kAvgIterations};
    state.counters["speedup"] = theirs / ours;
}
BENCHMARK(signatureScan)->ArgName("photos")->Arg(1'000'000)->Iterations(20)->Unit(benchmark::kMillisecond);

/// The blobs are enlarged with hard edges, or blurred.
void sketchSearch(benchmark::State& state)
{
    const Snapshot snapshot = snapshotOf(sources.size(), [](std::size_t id) { return sources[id].colors; });
    const auto edges = state.range(0) != 0 ? Qt::SmoothTransformation : Qt::FastTransformation;
    std::size_t next = 0;
    double hits = 0;
    for ([[maybe_unused]] auto round : state) {
        const std::size_t id = next++ * 7919 % sources.size();
        const Sketch sketch(samplePixels(normalized(sources[id].blobs.scaled(128, 128, Qt::IgnoreAspectRatio, edges))));
        const auto found = rankByColorRow({snapshot, snapshot.live, 10}, [&](ColorRow row) {
            return sketch.similarity(row.segment->layout(row.row));
        });
        hits += static_cast<double>(std::ranges::count(found, static_cast<ContentId>(id), &RankedContent::content));
    }
    state.counters["percent_in_top_10"] = {100 * hits, benchmark::Counter::kAvgIterations};
}
BENCHMARK(sketchSearch)->ArgName("blurred")->Arg(0)->Arg(1)->Iterations(2200)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace tinct

int main(int argc, char** argv)
{
    using namespace tinct;
    benchmark::Initialize(&argc, argv);
    omp_set_num_threads(1);
    const std::vector<Path> files = filesBelow(std::vector<Path>(argv + 1, argv + argc));
    sources.resize(files.empty() ? 200 : files.size());
    parallelFor(sources.size(), [&](std::size_t index) {
        const QImage pixels =
            files.empty() ? test::scene(static_cast<std::uint32_t>(index)) : readPicture(files[index], {}).pixels;
        sources[index] = {describeColors(pixels, Palette::builtIn()), resized(pixels, {4, 4})};
    });
    benchmark::RunSpecifiedBenchmarks();
}
