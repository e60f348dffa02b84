// The evidence in docs/evaluation.md on why some methods rank otherwise than in the bag-of-colors paper.
//
//     OrderingsBenchmark $DATA

#include "core/base/Parallel.h"
#include "core/evaluation/ColorExperiments.h"
#include "core/evaluation/WordModel.h"
#include "core/features/Descriptors.h"
#include "core/features/Sift.h"

#include <algorithm>
#include <bit>
#include <cstdio>

using namespace tinct;
using namespace tinct::evaluation;

namespace {

/// Prints both scores, and their difference with its standard error. Groups are what is sampled, since the queries of
/// one are not independent.
void compare(const Benchmark& benchmark, const char* name, const Ranker& first, const Ranker& second)
{
    const Outcome one = score(benchmark, first);
    const Outcome other = score(benchmark, second);
    Eigen::ArrayXd gaps = Eigen::ArrayXd::Zero(std::ssize(benchmark.groups));
    const double weight = static_cast<double>(gaps.size()) / static_cast<double>(benchmark.queries.size());
    for (std::size_t i = 0; i < one.queries.size(); ++i) {
        gaps[benchmark.photos[one.queries[i].query].group] += weight * one.queries[i].score;
        gaps[benchmark.photos[other.queries[i].query].group] -= weight * other.queries[i].score;
    }
    const double error = std::sqrt((gaps - gaps.mean()).square().mean() / static_cast<double>(gaps.size() - 1));
    std::printf("%-9s %-44s %7.3f %7.3f %+7.3f ± %.3f\n", qPrintable(nameOf(benchmark.protocol)), name, one.score,
                other.score, gaps.mean(), error);
    std::fflush(stdout);
}

void compareColors(const Benchmark& benchmark, const Descriptions& all, std::span<const ColorCodebook> codebooks)
{
    const auto by = [&](Codebook codebook, ColorMetric metric, SignatureOptions options = {}) {
        return rankerByDistance(signaturesOf(all.histograms[codebook], {options}), metric, codebooks[codebook].colors);
    };
    using enum ColorMetric;
    const SignatureOptions plain{false, 1};
    compare(benchmark, "chi2 - l1", by(Learned256, ChiSquared), by(Learned256, L1));
    compare(benchmark, "jensen-shannon - l1", by(Learned256, JensenShannon), by(Learned256, L1));
    compare(benchmark, "row 3 - row 2", by(Structured512, EarthMovers, plain), by(Structured512, L1, plain));
    compare(benchmark, "row 4 - row 5", by(Structured512, L1, {false}), by(Learned256, L1, plain));
    compare(benchmark, "1024 colors - 256", by(Learned1024, L1), by(Learned256, L1));
    compare(benchmark, "he - boc", rankerByWords(all.sift, hammingEmbedding), by(Learned256, L1));
}

void compareUpright(const Benchmark& benchmark, const Descriptions& all, const WordModel& model)
{
    std::vector<CodedFeatures> upright(benchmark.photos.size());
    parallelFor(upright.size(), [&](std::size_t index) {
        const QImage picture = workingPicture(pixelsOf(benchmark.photos[index], {}));
        const ScaleSpace space(grayPlane(picture));
        std::vector<Region> regions = detectRegions(space);
        for (Region& region : regions) {
            region = Region::circle(region.x, region.y, region.scale());
        }
        upright[index] = model.encode(describeRegions(space, regions),
                                      describeRegionColors(picture, regions, Palette::builtIn(), Exposure::AsShot));
    });
    const Ranker opponent = rankerByWords(all.opponent, hammingEmbedding);
    compare(benchmark, "OpponentSIFT he - lboc", opponent, rankerByWords(all.sift, localBagOfColors));
    compare(benchmark, "OpponentSIFT he - upright lboc", opponent, rankerByWords(upright, localBagOfColors));
    compare(benchmark, "upright bow - bow", rankerByWords(upright, bagOfWords), rankerByWords(all.sift, bagOfWords));
}

/// Every `step`-th feature of each photo.
std::vector<CodedFeatures> thinned(const std::vector<CodedFeatures>& photos, std::size_t step)
{
    std::vector<CodedFeatures> few(photos.size());
    for (std::size_t photo = 0; photo < photos.size(); ++photo) {
        for (std::size_t feature = 0; feature < photos[photo].words.size(); feature += step) {
            few[photo].words.push_back(photos[photo].words[feature]);
        }
    }
    return few;
}

void compareVocabularies(const Benchmark& benchmark, const Descriptions& all, const Descriptions& others)
{
    compare(benchmark, "large bow - bow", rankerByWords(all.large, bagOfWords), rankerByWords(all.sift, bagOfWords));
    compare(benchmark, "the same, a third of the regions", rankerByWords(thinned(all.large, 3), bagOfWords),
            rankerByWords(thinned(all.sift, 3), bagOfWords));
    compare(benchmark, "the same, among flowers and soccer", rankerByWords(all.large, bagOfWords, others.large),
            rankerByWords(all.sift, bagOfWords, others.sift));
}

/// The share of pairs, one feature from each of two photos of different groups, that are within the Hamming limit.
double chanceOfVoting(const Benchmark& benchmark, const std::vector<CodedFeatures>& photos, int colorBits)
{
    double passed = 0;
    double pairs = 0;
    for (std::size_t photo = 1; photo < photos.size(); ++photo) {
        const CodedFeatures& first = photos[photo - 1];
        const CodedFeatures& second = photos[photo];
        if (benchmark.photos[photo - 1].group != benchmark.photos[photo].group) {
            for (std::size_t i = 0; i < std::min(first.words.size(), second.words.size()); ++i, ++pairs) {
                passed += std::popcount(first.signature(i, colorBits) ^ second.signature(i, colorBits)) <= 24 ? 1 : 0;
            }
        }
    }
    return passed / pairs;
}

void compareSplits(const Benchmark& benchmark, const Descriptions& all)
{
    const Ranker shapeOnly = rankerByWords(all.sift, hammingEmbedding);
    compare(benchmark, "lboc - he", rankerByWords(all.sift, localBagOfColors), shapeOnly);
    compare(benchmark, "64 color bits - he", rankerByWords(all.sift, {true, 64}), shapeOnly);
    std::printf("unrelated features within 24 bits: %.1f%% by shape, %.1f%% by color\n",
                100 * chanceOfVoting(benchmark, all.sift, 0), 100 * chanceOfVoting(benchmark, all.sift, 64));
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 2) {
        std::fputs("Usage: OrderingsBenchmark $DATA\n", stderr);
        return 2;
    }
    const Path data = argv[1];
    const TrainingPhotos training = forTraining(photosBelow(std::array{data / "train"}, {}), {});
    const std::vector<ColorCodebook> codebooks = learnCodebooks(training, {});
    const WordModels models = learnWordModels(training, WordModelSet::All);
    const Descriptions others = describe(photosBelow(std::array{data / "flowers17", data / "soccer"}, {}),
                                         {.sift = &models.sift, .large = &*models.large}, {});
    std::printf("%zu flowers and soccer photos; %td of 64 color medians are zero\n", others.sift.size(),
                (models.sift.colors->color.thresholds.array() == 0).count());

    for (const Protocol protocol : {Protocol::Holidays, Protocol::Ukb}) {
        const Benchmark benchmark = loadBenchmark(protocol, data / toPath(nameOf(protocol)), {});
        const Descriptions all =
            describe(benchmark.photos, {codebooks, false, &models.sift, &*models.large, &*models.opponent}, {});
        compareColors(benchmark, all, codebooks);
        compareUpright(benchmark, all, models.sift);
        compareVocabularies(benchmark, all, others);
        compareSplits(benchmark, all);
    }
}
