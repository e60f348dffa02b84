#include "core/base/Error.h"
#include "core/evaluation/Scoring.h"
#include "tests/support/Scenes.h"
#include "tests/support/library/TestLibrary.h"

#include <QTest>

using namespace tinct;
using namespace tinct::evaluation;
using test::errorOf;
using test::TempFolder;

class ProtocolTest : public QObject {
    Q_OBJECT

    /// Each photo differs from all others.
    static void fill(const TempFolder& folder, const QStringList& names)
    {
        for (const QString& name : names) {
            folder.save(toPath(name + ".png"), test::flat(QColor::fromRgb(qHash(name) & 0xFFFFFFU), {8, 8}));
        }
    }

    /// Gives every query the same answer. A name that is not in the benchmark stands for a further distractor.
    static Ranker always(const Benchmark& benchmark, const QStringList& names)
    {
        Ranking ranking;
        for (const QString& name : names) {
            const auto stemOf = [](const LabelledPhoto& photo) { return toText(photo.path.stem()); };
            ranking.push_back(std::ranges::find(benchmark.photos, name, stemOf) - benchmark.photos.begin());
        }
        return [ranking](std::size_t, std::size_t) { return ranking; };
    }

private slots:
    void averagePrecisionIsByTrapezoids()
    {
        QCOMPARE(averagePrecision(std::vector<std::size_t>{0, 1, 2}, 3), 1.0);
        QCOMPARE(averagePrecision(std::vector<std::size_t>{1}, 1), 0.25);
        QCOMPARE(averagePrecision(std::vector<std::size_t>{0, 2}, 3), (1 + (1.0 / 2 + 2.0 / 3) / 2) / 3);
        QCOMPARE(averagePrecision({}, 2), 0.0);
    }

    void holidaysLeavesOutTheQueryAndNamesWhatIsMissing()
    {
        const TempFolder folder;
        fill(folder, {"jpg/100000", "jpg/100001", "jpg/100100", "jpg/100401", "cover", "@eaDir/100002"});
        folder.write("README", bytesOf(std::string_view("Not a photo")));

        const Benchmark benchmark = loadBenchmark(Protocol::Holidays, folder.path(), {});

        QCOMPARE(benchmark.queries.size(), 1);
        QCOMPARE(benchmark.distractorCount(), 1);
        QCOMPARE(benchmark.missing, (QStringList{"100101", "100200–100399", "100400", "100500–149999"}));
        QCOMPARE(score(benchmark, always(benchmark, {"100000", "100001"})).score, 100.0);
        QCOMPARE(score(benchmark, always(benchmark, {"unknown", "100000", "100001"})).score, 25.0);
    }

    void ukbCountsTheQueryAmongTheFirstFour()
    {
        const TempFolder folder;
        const QStringList names{"ukbench00000", "ukbench00001", "ukbench00003", "ukbench00004", "ukbench00002"};
        fill(folder, names);

        const Benchmark benchmark = loadBenchmark(Protocol::Ukb, folder.path(), {});
        const Outcome outcome = score(benchmark, always(benchmark, names));

        QCOMPARE(outcome.score, (4 * 3 + 1) / 5.0);
        QCOMPARE(benchmark.photos[outcome.queries.front().query].path.stem(), "ukbench00004");
        QCOMPARE(benchmark.missing.join(' '), "ukbench00005 ukbench00006 ukbench00007 ukbench00008–ukbench10199");
    }

    void oxfordCountsTheQueryAndSkipsJunk_data()
    {
        using Files = QMap<QString, QByteArray>;
        QTest::addColumn<Files>("files");
        QTest::newRow("published") << Files{{"gt/tower_1_query.txt", "oxc1_a 1.2 2.0 7.2 6.0\n"},
                                            {"gt/tower_1_good.txt", "a\r\ngone\r\n"},
                                            {"gt/tower_1_ok.txt", "b\n"},
                                            {"gt/tower_1_junk.txt", "junk\n"}};
        QTest::newRow("json") << Files{{"queries.json", R"([{"photo": "a.png", "region": [1, 2, 6, 4],
            "right": ["a.png", "b.png", "gone.png"], "ignored": ["junk.png"]}])"}};
    }

    void oxfordCountsTheQueryAndSkipsJunk()
    {
        using Files = QMap<QString, QByteArray>;
        QFETCH(const Files, files);
        const TempFolder folder;
        fill(folder, {"a", "b", "junk", "other"});
        for (const QString& name : files.keys()) {
            folder.write(toPath(name), bytesOf(files[name]));
        }

        const Benchmark benchmark = loadBenchmark(Protocol::Oxford, folder.path(), {});

        QCOMPARE(benchmark.queries.size(), 1);
        QCOMPARE(benchmark.question(0).region, QRect(1, 2, 6, 4));
        QCOMPARE(benchmark.missing, QStringList{"gone"});
        QCOMPARE(score(benchmark, always(benchmark, {"a", "junk", "b", "other"})).score, 100.0);
        QCOMPARE(score(benchmark, always(benchmark, {"b", "other"})).score, 50.0);
    }

    void malformedGroundTruthIsNamed()
    {
        const TempFolder folder;
        fill(folder, {"a"});
        const auto error = [&] {
            return errorOf([&] { std::ignore = loadBenchmark(Protocol::Oxford, folder.path(), {}); });
        };
        QVERIFY(error().contains("ground truth"));

        for (const std::string_view text : {"[", R"([{"photo": "a", "region": [0, 0, 5], "right": ["a"]}])"}) {
            folder.write("queries.json", bytesOf(text));
            QVERIFY(error().contains("queries.json is not a list of queries"));
        }
    }

    void subfoldersAreGroupsAndOtherPhotosDistractors()
    {
        const TempFolder folder;
        fill(folder, {"set/cat/a", "set/cat/2024/b", "set/alone/c", "set/loose", "more/d"});
        const std::array overlapping{folder / "more", folder.path()};

        const Benchmark benchmark = loadBenchmark(Protocol::Groups, folder / "set", overlapping);

        QCOMPARE(benchmark.summary(), "set: 3 photos. Groups: 2. Queries: 2. Distractors: 2.");
        QCOMPARE(score(benchmark, always(benchmark, {"a", "d", "b"})).score, (100 + 25) / 2.0);
    }

    void namesDoNotDecideTies()
    {
        const TempFolder folder;
        fill(folder, {"1/x/a", "1/x/b", "1/y/c", "1/y/d"});
        std::filesystem::copy(folder / "1", folder / "2", std::filesystem::copy_options::recursive);
        std::filesystem::rename(folder / "2/x", folder / "2/z");
        const auto order = [&](const char* set) {
            QString stems;
            for (const LabelledPhoto& photo : loadBenchmark(Protocol::Groups, folder / set, {}).photos) {
                stems += toText(photo.path.stem());
            }
            return stems;
        };

        QCOMPARE(order("1"), order("2"));
        QCOMPARE(bestScoring(std::array{1.0F, unranked, 2.0F, 1.0F}, 9), (Ranking{2, 0, 3}));
    }

    void wrongFoldersAreExplained()
    {
        const TempFolder folder;
        const auto problem = [&](Protocol protocol) {
            return errorOf([&] { static_cast<void>(loadBenchmark(protocol, folder.path(), {})); });
        };
        QVERIFY(problem(Protocol::Ukb).contains("not a folder with photos"));
        fill(folder, {"a/100000", "b/100000"});
        QVERIFY(problem(Protocol::Ukb).contains("ukbench00000.jpg"));
        QVERIFY(problem(Protocol::Groups).contains("two or more"));
        QVERIFY(problem(Protocol::Holidays).contains("same number"));
    }

    void scoredPhotosAreNeverLearnedFrom()
    {
        const TempFolder folder;
        fill(folder, {"set/100000", "set/100001", "train/other"});
        std::filesystem::copy(folder / "set/100001.png", folder / "train/renamed.png");
        const std::array scored{loadBenchmark(Protocol::Holidays, folder / "set", {})};

        const auto photos = unscoredPhotosBelow(std::array{folder / "train"}, scored, {});

        QCOMPARE(photos.size(), 1);
        QCOMPARE(photos[0].path.stem(), "other");
        QVERIFY_THROWS_EXCEPTION(Error, static_cast<void>(unscoredPhotosBelow(std::array{folder / "set"}, scored, {})));
    }
};

QTEST_GUILESS_MAIN(ProtocolTest)
#include "ProtocolTest.moc"
