#include "core/search/ColorRanking.h"
#include "core/index/ColorSegmentBuilder.h"
#include "tests/support/Mutations.h"
#include "tests/support/SimdTargets.h"

#include <QTest>

#include <map>
#include <random>

using namespace tinct;

class ColorRankingTest : public QObject {
    Q_OBJECT

    ColorDescription anyColors(int size)
    {
        ColorHistogram histogram(size);
        for (auto used = m_random() % size; used > 0; --used) {
            histogram[m_random() % size] += static_cast<float>(m_random() % 1000);
        }
        normalizeL1(histogram);
        return {quantizeSignature(histogram), Bytes(size)};
    }

    Bytes anySegment(int paletteSize, std::uint32_t first, std::uint32_t count)
    {
        std::vector<ColorSegmentBuilder::Key> keys;
        std::map<ContentId, ColorDescription> colors;
        for (std::uint32_t id = first; id < first + count; ++id) {
            keys.emplace_back(ContentId{id}, ContentHash{0, m_random()});
            colors[ContentId{id}] = anyColors(paletteSize);
        }
        const ColorSegmentBuilder builder(paletteSize, keys, [&](ContentId content) { return colors.at(content); });
        Bytes bytes(builder.byteCount());
        builder.write(bytes);
        return bytes;
    }

    std::mt19937 m_random{5};

private slots:
    void scanMatchesThePlainSimilarityOnEveryTarget()
    {
        for (const int size : {16, 100, 256, 1024}) {
            const ColorSegment segment(SharedBytes(anySegment(size, 1, 41)), size);
            const ColorSignature query = anyColors(size).signature;
            test::forEachSimdTarget([&] {
                std::vector<float> scores(39);
                segment.compare(query, 2, scores);
                for (std::size_t i = 0; i < scores.size(); ++i) {
                    QCOMPARE(scores[i], colorSimilarity(query, segment.signature(i + 2)));
                }
            });
        }
    }

    void topResultsAreTheHeadOfAFullSort()
    {
        Snapshot snapshot{Palette::builtIn()};
        snapshot.colors.emplace_back(SharedBytes(anySegment(16, 1, 9500)), 16);
        snapshot.colors.emplace_back(SharedBytes(anySegment(16, 10000, 700)), 16);
        ContentSet allowed;
        for (std::uint32_t id = 0; id < 11000; id += 1 + m_random() % 2) {
            allowed.insert(ContentId{id});
        }
        const ColorSignature query = anyColors(16).signature;
        std::vector<RankedContent> all;
        snapshot.forEachColorRow(allowed, [&](ContentId content, ColorRow row) {
            all.push_back({content, colorSimilarity(query, row.signature()), row.tieBreak()});
        });
        std::ranges::sort(all, ranksBefore);

        for (const std::size_t count : {0, 1, 100, 15000}) {
            const auto top = rankBySignature({snapshot, allowed, count}, query);
            QVERIFY(std::ranges::equal(top, std::span(all).first(std::min(count, all.size())), {},
                                       &RankedContent::content, &RankedContent::content));
        }
    }

    void damagedSegmentIsRefusedOrHarmless()
    {
        const ColorSignature query = anyColors(16).signature;
        const auto scan = [&](ByteView bytes) {
            const ColorSegment segment(SharedBytes(Bytes(bytes.begin(), bytes.end())), 16);
            std::vector<float> scores(segment.contents().size());
            segment.compare(query, 0, scores);
        };

        QVERIFY(test::fuzz(anySegment(16, 1, 5), scan) > 0);
    }
};

QTEST_GUILESS_MAIN(ColorRankingTest)
#include "ColorRankingTest.moc"
