#include "core/index/WordSegment.h"
#include "core/features/Votes.h"
#include "core/index/Snapshot.h"
#include "tests/support/Mutations.h"
#include "tests/support/SimdTargets.h"

#include <QTest>

#include <map>
#include <random>

using namespace tinct;

namespace {

using Photos = std::map<WordSegment::Slot, LocalFeatures>;

WordSegmentBuilder builderOf(std::size_t slotCount, const Photos& photos)
{
    return {slotCount, [&photos](const WordSegmentBuilder::Visitor& visit) {
                for (const auto& [slot, features] : photos) {
                    visit(slot, features.toBytes());
                }
            }};
}

std::vector<float> votesIn(const WordSegment& segment, const LocalFeatures& query)
{
    return votesByContent(std::array{WordRange{{}, segment}}, query, FeatureModel::builtIn());
}

/// Compares every feature with every other.
float plainVotes(const LocalFeatures& query, const LocalFeatures& photo, unsigned mirrored)
{
    const VoteTable table;
    float votes = 0;
    for (std::size_t q = 0; q < query.count(); ++q) {
        float sum = 0;
        float count = 0;
        for (std::size_t p = 0; p < photo.count(); ++p) {
            const int distance = std::popcount(query.shapes[q] ^ photo.shapes[p]);
            if ((query.words[q] ^ mirrored) == photo.words[p] && distance <= VoteTable::shapeLimit) {
                sum += table(distance, query.colors[q], photo.colors[p]);
                ++count;
            }
        }
        votes += count > 0 ? FeatureModel::builtIn().weightOf(query.words[q]) * sum / std::sqrt(count) : 0;
    }
    return votes * voteScale(photo.count());
}

} // namespace

class WordSegmentTest : public QObject {
    Q_OBJECT

    /// Few words, at both ends of the range, so that lists are long; and codes that often match.
    LocalFeatures randomFeatures(std::size_t count)
    {
        LocalFeatures features;
        for (std::size_t i = 0; i < count; ++i) {
            features.words.push_back(static_cast<Word>(m_random() % 8 - 4));
            features.shapes.push_back(m_random() & m_random());
            features.colors.push_back(static_cast<ColorCode>(m_random()));
        }
        features.regions.resize(count);
        std::ranges::sort(features.words);
        return features;
    }

    std::mt19937_64 m_random{3};

private slots:
    void votesMatchAPlainComparisonOnEveryTarget()
    {
        const Photos photos{
            {0, randomFeatures(900)}, {1, randomFeatures(3)}, {7, randomFeatures(0)}, {65535, randomFeatures(250)}};
        const WordSegment segment = builderOf(WordSegment::mostSlots, photos).build();
        const LocalFeatures query = randomFeatures(40);

        test::forEachSimdTarget([&] {
            const std::vector<float> votes = votesIn(segment, query);

            QCOMPARE(std::ranges::count(votes, 0.0F), 65536 - 3);
            for (const auto& [slot, photo] : photos) {
                const float expected = std::max(plainVotes(query, photo, 0), plainVotes(query, photo, 1));
                QVERIFY(std::abs(votes[slot] - expected) <= 1e-5F * expected);
            }
        });
    }

    void votesDoNotDependOnTheRestOfTheSegment()
    {
        Photos photos;
        for (WordSegment::Slot slot = 0; slot < 20; ++slot) {
            photos[slot] = randomFeatures(m_random() % 300);
        }
        const LocalFeatures query = randomFeatures(50);

        const std::vector<float> together = votesIn(builderOf(20, photos).build(), query);

        for (const auto& [slot, photo] : photos) {
            QVERIFY(votesIn(builderOf(1, {{0, photo}}).build(), query)[0] == together[slot]);
        }
    }

    void featureTakesFourteenBytes()
    {
        const std::size_t empty = builderOf(1, {}).byteCount();

        QCOMPARE(builderOf(1, {{0, randomFeatures(100)}}).byteCount() - empty, 1400U);
        QCOMPARE(votesIn(builderOf(0, {}).build(), randomFeatures(5)).size(), 0U);
    }

    void damagedPhotoIsLeftOutAndTheRestAreKept()
    {
        const LocalFeatures photo = randomFeatures(6);
        const Bytes whole = photo.toBytes();
        int leftOut = 0;

        test::fuzz(whole, [&](ByteView bytes) {
            const WordSegment segment = WordSegmentBuilder(2, [&](const WordSegmentBuilder::Visitor& visit) {
                                            visit(0, bytes);
                                            visit(1, whole);
                                        }).build();
            leftOut += segment.featureCount() == photo.count() ? 1 : 0;
            QVERIFY(votesIn(segment, photo)[1] > 0);
        });

        QVERIFY(leftOut > 0);
    }

    void damagedSegmentIsRefusedOrGivesFiniteVotes()
    {
        Photos photos{{0, randomFeatures(9000)},
                      {2, randomFeatures(9000)}}; // As many bytes of lists as of their starts.
        const WordSegmentBuilder builder = builderOf(3, photos);
        Bytes whole(builder.byteCount());
        builder.write(whole);
        LocalFeatures query = randomFeatures(4);
        const auto check = [&](ByteView bytes) {
            for (const float votes : votesIn(WordSegment(SharedBytes(Bytes(bytes.begin(), bytes.end()))), query)) {
                QVERIFY(std::isfinite(votes) && votes >= 0);
            }
        };

        QVERIFY(test::fuzz(whole, check) > 0);

        // Random changes seldom land on the few starts and scales that a query reads, so these are all overwritten.
        const std::size_t starts = 16 + 12 * 18000;
        for (std::size_t i = starts + 4; i < whole.size(); ++i) {
            whole[i] = (i - starts) / 4 == wordCount ? whole[i] : static_cast<std::uint8_t>(m_random());
        }
        check(whole);
    }
};

QTEST_GUILESS_MAIN(WordSegmentTest)
#include "WordSegmentTest.moc"
