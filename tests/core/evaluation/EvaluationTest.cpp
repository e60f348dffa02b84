#include "core/base/Files.h"
#include "core/evaluation/Methods.h"
#include "core/evaluation/Paper.h"
#include "tests/support/Scenes.h"
#include "tests/support/Warps.h"
#include "tests/support/library/TestLibrary.h"

#include <QTest>

#include <atomic>

using namespace tinct;
using namespace tinct::evaluation;
using test::errorOf;

class EvaluationTest : public QObject {
    Q_OBJECT

    /// Three scenes, each with a second view that is a little turned.
    static Benchmark pairsIn(const test::TempFolder& folder, std::span<const Path> distractors = {})
    {
        for (const int seed : {0, 1, 2}) {
            const std::string group = "set/100" + std::to_string(seed);
            folder.save(group + "00.jpg", test::scene(seed));
            folder.save(group + "01.jpg", test::warped(test::scene(seed), 2, 1.05).pixels);
        }
        return loadBenchmark(Protocol::Holidays, folder / "set", distractors);
    }

    static QByteArray exported(const Report& report, const Benchmark& benchmark, const Path& file)
    {
        exportReport(report, {&benchmark, 1}, file);
        const SharedBytes bytes = mapFile(file);
        return {reinterpret_cast<const char*>(bytes.view().data()), std::ssize(bytes.view())};
    }

private slots:
    void everyMethodFindsSecondViewsWithNoTrainingPhotos()
    {
        const test::TempFolder folder;
        folder.save("more/flat.png", test::flat(Qt::gray));
        folder.write("more/empty.jpg", {});
        std::atomic<int> notes = 0;
        const Observer observer{.note = [&](const QString& text) { notes += text.count("empty.jpg") == 1 ? 1 : -100; }};

        const Report report = compareMethods(pairsIn(folder, std::array{folder / "more"}), allMethods, {}, observer);

        QCOMPARE(report.tables.at(0).rows.size(), allMethods.size());
        for (const QJsonObject& row : report.tables[0].rows) {
            QVERIFY2(row["score"] == 100, qPrintable(row["method"].toString()));
        }
        QVERIFY(notes > 0);
    }

    void unreadablePhotoOfTheSetStopsTheRun()
    {
        const test::TempFolder folder;
        folder.write("set/100102.jpg", {});
        const Benchmark benchmark = pairsIn(folder);
        for (const evaluation::Method method : {evaluation::Method::Boc, evaluation::Method::Color}) {
            QVERIFY(errorOf([&] {
                        static_cast<void>(compareMethods(benchmark, {&method, 1}, {}));
                    }).contains("100102.jpg"));
        }
    }

    void reportShowsFailuresAndKeepsNamesAsText()
    {
        const test::TempFolder folder;
        folder.save("<i>/a/<b>.png", test::flat(Qt::red));
        folder.save("<i>/a/2.png", test::flat(Qt::blue));
        folder.save("<i>/3.png", test::flat(Qt::red, {9, 9}));
        const Benchmark benchmark = loadBenchmark(Protocol::Groups, folder / "<i>", {});
        const Report report = compareMethods(benchmark, std::array{evaluation::Method::Boc}, {});

        const QByteArray html = exported(report, benchmark, folder / "report.html");

        QVERIFY(html.contains("&lt;b&gt;.png") && !html.contains("<b>") && !html.contains("<i>"));
        QVERIFY(html.contains("Query, AP 25.0%") && html.contains("Wrong") && html.contains("src=\"data:image/"));
        QVERIFY(errorOf([&] { checkExportable(folder / "3.png"); }).contains(".csv or .html"));
        QVERIFY(errorOf([&] { checkExportable(folder / "absent/report.csv"); }).contains("absent"));
    }

    void paperHasEveryTableAndFigure()
    {
        const test::TempFolder folder;
        const Benchmark benchmark = pairsIn(folder);
        const TrainingPhotos training{3, [](std::size_t index) { return test::scene(10 + index); }};
        const std::vector<LabelledPhoto> distractors{{folder.save("other.jpg", test::scene(20))}};

        const Report report = reproducePaper({{&benchmark, 1}, training, distractors, 100});

        QStringList sizes;
        for (const Table& table : report.tables) {
            sizes << table.id + ' ' + QString::number(table.rows.size());
        }
        QCOMPARE(sizes, (QStringList{"table1 15", "table2 7", "table3 10", "figure2 9", "distractors 2"}));
        QVERIFY(report.tables[1].rows[0]["signature_ms"].toDouble() > 0);
        QCOMPARE(report.tables[0].toLines().at(8).simplified(), "7 learned 256 l1 yes yes 100.0 63.8");
        QVERIFY(exported(report, benchmark, folder / "all.csv").contains("table1,7,learned,256,l1,yes,yes,100,63.8,"));
        const QByteArray html = exported(report, benchmark, folder / "all.html");
        QCOMPARE(html.count("<polyline"), 4);
        QCOMPARE(html.count("<i style"), 16 + 32 + 64);
        QVERIFY(!html.contains("\"nan"));
    }
};

QTEST_GUILESS_MAIN(EvaluationTest)
#include "EvaluationTest.moc"
