// Times dense SIFT beside VLFeat's, and learning and ranking in a library. Then measures how well five examples of one
// kind find the rest.
//
//     CategoriesBenchmark KINDS OTHERS
//
// A photo below KINDS is of the kind that its folder is named after. OTHERS holds unrelated photos.

#include "core/base/Files.h"
#include "core/imaging/Decode.h"
#include "core/imaging/Thumbnail.h"
#include "core/library/categories/CategoryExamples.h"
#include "core/library/categories/CategoryLearning.h"
#include "core/library/categories/CategoryRanking.h"
#include "core/library/indexing/Indexing.h"
#include "core/recognition/TrainingSet.h"
#include "tests/benchmarks/support/CpuTime.h"
#include "tests/support/TempFolder.h"

#include <benchmark/benchmark.h>
#include <vl/dsift.h>

#include <random>

namespace tinct {
namespace {

using test::cpuMillisecondsOf;

std::vector<Path> folders;

std::vector<QImage> someThumbnails()
{
    const std::vector<Path> files = filesBelow(std::span(folders).last(1));
    std::vector<QImage> thumbnails;
    for (std::size_t index = 0; index < files.size(); index += files.size() / 20 + 1) {
        thumbnails.push_back(decodeThumbnail(encodeThumbnail(readPicture(files[index], {}).pixels)));
    }
    return thumbnails;
}

/// The same patches of one channel, with VLFeat's fast flat window. Scaling the picture is not counted.
double vlfeatMilliseconds(const QImage& thumbnail)
{
    double total = 0;
    for (int level = 0; level < levelCount; ++level) {
        const QImage scaled = thumbnail.scaled(cellsAt(thumbnail.size(), level) * cellSide);
        std::vector<float> gray;
        for (int index = 0; index < scaled.width() * scaled.height(); ++index) {
            gray.push_back(static_cast<float>(qGray(scaled.pixel(index % scaled.width(), index / scaled.width()))));
        }
        total += cpuMillisecondsOf([&] {
            VlDsiftFilter* filter =
                vl_dsift_new_basic(scaled.width(), scaled.height(), level == 0 ? 2 * cellSide : cellSide, cellSide);
            vl_dsift_set_flat_window(filter, 1);
            vl_dsift_process(filter, gray.data());
            vl_dsift_delete(filter);
        });
    }
    return total;
}

void describePhoto(benchmark::State& state)
{
    const std::vector<QImage> thumbnails = someThumbnails();
    (void)PhotoWords(thumbnails.front(), Codebooks::builtIn()); // Fills the color tables.
    std::map<std::string, double> times;
    for (auto _ : state) {
        for (const QImage& thumbnail : thumbnails) {
            times["opponent_sift_ms"] += cpuMillisecondsOf([&] {
                const std::vector<Patch> patches = patchesOf(thumbnail.size(), PatchDensity::Dense);
                benchmark::DoNotOptimize(DensePicture(thumbnail, false).describe(Cue::OpponentShape, patches));
            });
            for (int channel = 0; channel < channelCount; ++channel) {
                times["vlfeat_ms"] += vlfeatMilliseconds(thumbnail);
            }
            times["summary_ms"] += cpuMillisecondsOf([&] { (void)Summary(thumbnail, Codebooks::builtIn()); });
            times["words_ms"] += cpuMillisecondsOf([&] { (void)PhotoWords(thumbnail, Codebooks::builtIn()); });
        }
    }
    for (const auto& [name, time] : times) {
        state.counters[name] = {time / static_cast<double>(thumbnails.size()), benchmark::Counter::kAvgIterations};
    }
}

Path kindOf(const Path& file)
{
    return file.parent_path().filename();
}

/// How many photos of a kind are among the tenth of the library that is looked at first.
double earlyOf(Library& library, const Path& kind)
{
    const auto tenth = static_cast<std::size_t>(library.status().photos / 10);
    std::vector<ContentId> first = categories::contentsColoredLikeExamples(library, 2 * tenth);
    first.resize(std::min(first.size(), tenth));
    return static_cast<double>(std::ranges::count_if(
        first, [&](ContentId content) { return kindOf(library.photosOf(content).front().path) == kind; }));
}

void fiveExamples(benchmark::State& state)
{
    constexpr int top = 20;
    constexpr int examples = 5;
    const test::TempFolder temp;
    Library library(temp.path());
    const auto photos = static_cast<double>(library.index(folders, {IndexDepth::ColorOnly}).added);
    std::map<Path, std::vector<Path>> kinds;
    for (const Path& file : filesBelow(std::span(folders).first(1))) {
        kinds[kindOf(file)].push_back(file);
    }

    std::mt19937 random(1);
    std::map<std::string, double> sums;
    double worst = 100;
    for (auto _ : state) {
        for (auto& [kind, files] : kinds) {
            std::ranges::shuffle(files, random);
            categories::addFiles(library, "kind", std::span(files).first(examples), Decision::Member);
            const CategoryId category = categories::named(library, "kind").id;
            if (sums.empty()) { // Fills the cache of features, which summary_ms times.
                categories::learn(library, Method::Best);
                categories::rankIfOutdated(library);
            }
            sums["learn_ms"] += cpuMillisecondsOf([&] { categories::learn(library, Method::Best); });
            sums["rank_us_a_photo"] += 1000 * cpuMillisecondsOf([&] { categories::rankIfOutdated(library); }) / photos;
            sums["in_first_tenth"] += earlyOf(library, kind) - examples;

            double precision = 0;
            for (int rank = 0;
                 const categories::Entry& entry : categories::entries(library, category, Decision::Undecided)) {
                const bool isOther = isWithin(entry.path, resolved(folders.back()));
                const bool isRight = !isOther && kindOf(entry.path) == kind;
                precision += rank++ < top && isRight ? 100.0 / top : 0;
                sums[isRight   ? "likely_right"
                     : isOther ? "likely_unrelated"
                               : "likely_other_kind"] += entry.score >= likelyScore ? 1 : 0;
            }
            sums["top20_right_%"] += precision;
            worst = std::min(worst, precision);
            categories::remove(library, category);
        }
    }
    for (const auto& [name, sum] : sums) {
        state.counters[name] = {sum / static_cast<double>(kinds.size()), benchmark::Counter::kAvgIterations};
    }
    state.counters["worst_top20_%"] = worst;
}

BENCHMARK(describePhoto)->Iterations(3)->Unit(benchmark::kMillisecond);
BENCHMARK(fiveExamples)->Iterations(3)->Unit(benchmark::kSecond);

} // namespace
} // namespace tinct

int main(int argc, char** argv)
{
    benchmark::Initialize(&argc, argv);
    if (argc != 3) {
        std::fputs("Usage: CategoriesBenchmark KINDS OTHERS\n", stderr);
        return 2;
    }
    tinct::folders.assign(argv + 1, argv + argc);
    benchmark::RunSpecifiedBenchmarks();
}
