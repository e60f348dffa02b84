// Times a top-100 search of a million color signatures beside Faiss's flat L1 index, and learning and applying a
// palette beside decoding the thumbnails, all in CPU time. Measures how often a sketch finds its photo.
// Arguments are photos or folders; without any, it uses made-up scenes.

#include "core/base/Parallel.h"
#include "core/color/PaletteLearning.h"
#include "core/imaging/Pixels.h"
#include "core/imaging/Thumbnail.h"
#include "core/index/ColorSegmentBuilder.h"
#include "core/search/ColorRanking.h"
#include "tests/benchmarks/support/FaissRace.h"

#include <faiss/IndexFlat.h>

#include <random>

namespace tinct {
namespace {

struct Source {
    ColorDescription colors;
    QImage blobs; ///< The photo at 4 x 4 pixels.
    Bytes thumbnail;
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

    test::FaissRace race;
    double agreeing = 0;
    for ([[maybe_unused]] auto round : state) {
        const ColorSignature query = madeUpColors(random).signature;
        std::array<float, top> distances{};
        std::array<faiss::Index::idx_t, top> ids{};
        std::vector<RankedContent> found;

        race.run([&] { found = rankBySignature({snapshot, snapshot.live, top}, query); },
                 [&] { peer.search(1, expandSignature(query).data(), top, distances.data(), ids.data()); });
        for (const RankedContent& match : found) {
            agreeing += static_cast<double>(std::ranges::count(ids, static_cast<faiss::Index::idx_t>(match.content)));
        }
    }
    race.report(state);
    state.counters["same_of_100"] = {agreeing, benchmark::Counter::kAvgIterations};
}
BENCHMARK(signatureScan)->ArgName("photos")->Arg(1'000'000)->Iterations(20)->Unit(benchmark::kMillisecond);

void paletteFromThumbnails(benchmark::State& state)
{
    const PhotoSource photo = [](std::size_t index) { return decodeThumbnail(sources[index].thumbnail); };
    const auto time = [&](const char* name, const std::function<void()>& work) {
        state.counters[name] = test::cpuMillisecondsOf(work) / static_cast<double>(sources.size());
    };
    for ([[maybe_unused]] auto round : state) {
        Palette learned = Palette::builtIn();
        time("decode_ms_a_photo", [&] { parallelFor(sources.size(), photo); });
        time("learn_ms_a_photo", [&] { learned = learnPalette(sources.size(), photo, learned.size()); });
        time("apply_ms_a_photo", [&] {
            parallelFor(sources.size(),
                        [&](std::size_t index) { benchmark::DoNotOptimize(describeColors(photo(index), learned)); });
        });
    }
}
BENCHMARK(paletteFromThumbnails)->Iterations(1)->Unit(benchmark::kMillisecond);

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
    const test::NamedPhotos photos(argc, argv);
    sources.resize(photos.size());
    parallelFor(sources.size(), [&](std::size_t index) {
        const QImage pixels = photos.at(index, photos.size());
        sources[index] = {describeColors(pixels, Palette::builtIn()), resized(pixels, {4, 4}), encodeThumbnail(pixels)};
    });
    benchmark::RunSpecifiedBenchmarks();
}
