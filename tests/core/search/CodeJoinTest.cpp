#include "core/search/CodeJoin.h"

#include <QTest>

#include <algorithm>
#include <bit>
#include <random>
#include <set>

using namespace tinct;

class CodeJoinTest : public QObject {
    Q_OBJECT

    using Codes = std::vector<std::uint64_t>;
    using Hits = std::set<std::pair<std::size_t, std::size_t>>;

    static constexpr int farthest = 12;

    /// Code i is of content i + 1.
    static Hits joined(CodeJoin& join, const Codes& codes, std::size_t oldCount, int longestWalk = 48)
    {
        for (std::size_t i = oldCount; i < codes.size(); ++i) {
            join.addNew(codes[i], ContentId(i + 1));
        }
        join.addOld(std::span(codes).first(oldCount), [](std::size_t i) { return ContentId(i + 1); });
        Hits hits;
        for (const CodeHit& hit : join.takeHits({farthest, longestWalk})) {
            hits.emplace(std::size_t(hit.content) - 1, std::size_t(hit.other) - 1);
        }
        return hits;
    }

    static Hits ofAllPairs(const Codes& codes, std::size_t oldCount)
    {
        Hits hits;
        for (std::size_t i = oldCount; i < codes.size(); ++i) {
            for (std::size_t other = 0; other < codes.size(); ++other) {
                const std::uint64_t bits = codes[i] ^ codes[other];
                const auto keys = std::bit_cast<std::array<std::uint16_t, 4>>(bits);
                if (other != i && std::popcount(bits) <= farthest && std::ranges::count(keys, 0) > 0) {
                    hits.emplace(i, other);
                }
            }
        }
        return hits;
    }

private slots:
    void listAfterListGivesWhatAllPairsDo()
    {
        std::mt19937_64 random(1);
        CodeJoin join;
        for (const std::size_t oldCount : {0, 300, 590, 0}) {
            Codes codes;
            while (codes.size() < 600) {
                const std::uint64_t center = random();
                std::generate_n(std::back_inserter(codes), 6,
                                [&] { return center ^ (random() & random() & random() & (random() | random())); });
            }
            std::ranges::shuffle(codes, random);

            const Hits expected = ofAllPairs(codes, oldCount);

            QVERIFY(!expected.empty());
            QCOMPARE(joined(join, codes, oldCount), expected);
        }
    }

    void crowdMeetsItsOldestMembers()
    {
        CodeJoin join;

        const Hits hits = joined(join, Codes(200, 7), 1);

        for (std::size_t code = 1; code < 200; ++code) {
            QVERIFY(hits.contains({code, 0}));
        }
        QCOMPARE(hits.size(), 199U * CodeJoin::mostHitsPerCode);
    }

    void codeFindsItsLikeAcrossALongChain()
    {
        std::mt19937_64 random(2);
        Codes codes(200);
        std::ranges::generate(codes, [&] { return random() << 16U; });
        codes[199] = codes[3] ^ 0x0001'0001'0001'0000U;
        codes[198] = codes[100] ^ 0x0001'0001'0001'0000U;
        CodeJoin join;

        QVERIFY(joined(join, codes, 0).contains({199, 3}));
        QVERIFY(!joined(join, codes, 0).contains({198, 100}));
        QVERIFY(joined(join, codes, 0, 150).contains({198, 100}));
    }
};

QTEST_GUILESS_MAIN(CodeJoinTest)
#include "CodeJoinTest.moc"
