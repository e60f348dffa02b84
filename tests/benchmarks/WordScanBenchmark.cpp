// Times the scan of the inverted file beside Faiss's binary IVF on the same lists and shape codes, on one core.
// Faiss only lists the codes within the limit; Tinct also weighs each by its color code and adds it to its photo.
// Arguments are photos or folders; without any, it uses made-up scenes.

#include "core/features/Votes.h"
#include "core/index/WordSegment.h"
#include "tests/benchmarks/support/FaissRace.h"

#include <faiss/IndexBinaryFlat.h>
#include <faiss/IndexBinaryIVF.h>
#include <faiss/impl/AuxIndexStructures.h>

#include <random>

namespace tinct {
namespace {

constexpr std::size_t sourceCount = 200;
constexpr std::size_t queryCount = 5;
std::vector<LocalFeatures> sources;
std::vector<LocalFeatures> queries;

/// Real features, recombined and with some bits flipped, so that lists are as uneven as real ones.
LocalFeatures madeUpPhoto(std::size_t seed)
{
    std::mt19937_64 random(seed);
    LocalFeatures photo;
    std::vector<std::tuple<Word, ShapeCode, ColorCode>> entries;
    while (entries.size() < sources.front().count()) {
        if (const LocalFeatures& source = sources[random() % sources.size()]; source.count() > 0) {
            const std::size_t index = random() % source.count();
            entries.emplace_back(source.words[index] ^ random() % 2, source.shapes[index] ^ (random() & random()),
                                 source.colors[index]);
        }
    }
    std::ranges::sort(entries);
    for (const auto& [word, shape, color] : entries) {
        photo.words.push_back(word);
        photo.shapes.push_back(shape);
        photo.colors.push_back(color);
    }
    photo.regions.resize(photo.count());
    return photo;
}

void listScan(benchmark::State& state)
{
    using Id = faiss::Index::idx_t;
    const auto photoCount = static_cast<std::size_t>(state.range(0));
    faiss::IndexBinaryFlat quantizer(8 * sizeof(ShapeCode));
    faiss::IndexBinaryIVF peer(&quantizer, quantizer.d, wordCount);
    peer.nprobe = 2; // A word and its mirror image.
    std::vector<Bytes> stored;
    for (std::size_t slot = 0; slot < photoCount; ++slot) {
        const LocalFeatures photo = madeUpPhoto(slot);
        stored.push_back(photo.toBytes());
        for (std::size_t i = 0; i < photo.count(); ++i) {
            peer.invlists->add_entry(photo.words[i], static_cast<Id>(slot),
                                     &bytesOf(photo.shapes)[i * sizeof(ShapeCode)]);
        }
    }
    const WordSegment segment = WordSegmentBuilder(photoCount, [&](const WordSegmentBuilder::Visitor& visit) {
                                    for (std::size_t slot = 0; slot < photoCount; ++slot) {
                                        visit(static_cast<WordSegment::Slot>(slot), stored[slot]);
                                    }
                                }).build();

    test::FaissRace race;
    double scanned = 0;
    for (std::size_t index = 0; [[maybe_unused]] auto round : state) {
        const LocalFeatures& query = queries[index++ % queries.size()];
        std::vector<Id> lists;
        for (const Word word : query.words) {
            lists.insert(lists.end(), {word, word ^ 1});
            scanned += static_cast<double>(peer.invlists->list_size(word) + peer.invlists->list_size(word ^ 1));
        }
        const std::vector<std::int32_t> listDistances(lists.size());
        faiss::RangeSearchResult found(static_cast<Id>(query.count()));

        race.run(
            [&] {
                for (const bool isMirrored : {false, true}) {
                    benchmark::DoNotOptimize(segment.vote(query, FeatureModel::builtIn(), isMirrored));
                }
            },
            [&] {
                peer.range_search_preassigned(static_cast<Id>(query.count()), bytesOf(query.shapes).data(),
                                              VoteTable::shapeLimit + 1, lists.data(), listDistances.data(), &found);
            });
    }
    race.report(state);
    state.counters["codes"] = {scanned, benchmark::Counter::kAvgIterations};
}
BENCHMARK(listScan)
    ->ArgName("photos")
    ->Arg(5000)
    ->Arg(50000)
    ->Iterations(4 * queryCount)
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace tinct

int main(int argc, char** argv)
{
    using namespace tinct;
    const test::NamedPhotos photos(argc, argv);
    const FeatureModel& model = FeatureModel::builtIn();
    for (std::size_t index = 0; index < sourceCount + queryCount; ++index) {
        const QImage pixels = photos.at(index, sourceCount + queryCount, FeatureModel::decodeOptions());
        if (index < sourceCount) {
            sources.push_back(model.extract(pixels));
        } else {
            queries.push_back(model.extractQuery(pixels));
        }
    }
    benchmark::RunSpecifiedBenchmarks();
}
