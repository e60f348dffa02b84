#include "core/library/indexing/BackgroundIndexer.h"
#include "tests/support/library/TestLibrary.h"

#include <QTest>

using namespace tinct;
using namespace std::chrono_literals;
using Phase = BackgroundIndexer::Phase;
namespace fs = std::filesystem;

class BackgroundIndexerTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 60'000;

private slots:
    void followsChangesAsTheyHappen_data()
    {
        QTest::addColumn<int>("watches");
        QTest::addColumn<int>("pollMilliseconds");
        QTest::newRow("by watching") << 1000 << 3'600'000;
        QTest::newRow("out of watches") << 1 << 100;
    }

    void followsChangesAsTheyHappen()
    {
        QFETCH(int, watches);
        QFETCH(int, pollMilliseconds);
        test::TestLibrary t;
        t.add("a/old.jpg", 1);
        BackgroundIndexer indexer(t.library,
                                  {static_cast<std::size_t>(watches), std::chrono::milliseconds(pollMilliseconds)});
        indexer.addFolder(t.photos);
        QTRY_COMPARE_WITH_TIMEOUT(indexer.state().phase, Phase::Idle, patience);
        QCOMPARE(t.list(), QStringList{"a/old.jpg"});

        t.add("a/b/new.jpg", 2);
        QTRY_COMPARE_WITH_TIMEOUT(t.list(), (QStringList{"a/b/new.jpg", "a/old.jpg"}), patience);

        fs::remove(t / "a/old.jpg");
        fs::rename(t / "a/b/new.jpg", t / "a/b/renamed.jpg");
        QTRY_COMPARE_WITH_TIMEOUT(t.list(), QStringList{"a/b/renamed.jpg"}, patience);
        QCOMPARE(indexer.takeErrors(), QStringList());
    }

    void noticesAFolderGoAndReturn()
    {
        test::TestLibrary t;
        t.add("1.jpg", 1);
        t.index();
        BackgroundIndexer indexer(t.library, {.pollInterval = 100ms});
        QTRY_COMPARE_WITH_TIMEOUT(indexer.state().phase, Phase::Idle, patience);

        fs::rename(t.photos, t.temp / "away");
        QTRY_COMPARE_WITH_TIMEOUT(t.library.status().offline, 1, patience);
        fs::rename(t.temp / "away", t.photos);
        QTRY_COMPARE_WITH_TIMEOUT(t.library.status().offline, 0, patience);
    }

    void watchesFoldersThatAnotherProgramAdds()
    {
        test::TestLibrary t;
        BackgroundIndexer indexer(t.library);
        QTRY_COMPARE_WITH_TIMEOUT(indexer.state().phase, Phase::Idle, patience);

        Library(t.library.folder()).index(std::array{t.photos}, {});
        QTRY_COMPARE_WITH_TIMEOUT(indexer.state().revision, t.library.revision(), patience);
        t.add("1.jpg", 1);

        QTRY_COMPARE_WITH_TIMEOUT(t.list(), QStringList{"1.jpg"}, patience);
    }

    void pausesCancelsAndResumes()
    {
        test::TestLibrary t;
        t.addMany("", 3);
        BackgroundIndexer indexer(t.library);
        indexer.setPaused(true);
        indexer.addFolder(t.photos);
        QTRY_COMPARE_WITH_TIMEOUT(indexer.state().progress.total, 3, patience);
        QCOMPARE(indexer.state().phase, Phase::Paused);

        indexer.cancel();
        QTRY_COMPARE_WITH_TIMEOUT(indexer.state().progress.total, 0, patience);
        QCOMPARE(indexer.state().phase, Phase::Stopped);
        QCOMPARE(t.library.status().photos, 0);

        indexer.rescan();
        QTRY_COMPARE_WITH_TIMEOUT(indexer.state().phase, Phase::Idle, patience);
        QCOMPARE(t.library.status().photos, 3);
    }

    void otherWorkInterruptsIndexingAndFailuresAreReported()
    {
        test::TestLibrary t;
        t.addMany("", 3);
        BackgroundIndexer indexer(t.library);
        indexer.setPaused(true);
        indexer.addFolder(t.photos);
        QTRY_COMPARE_WITH_TIMEOUT(indexer.state().progress.total, 3, patience);

        indexer.perform([&](const Job& job) { t.library.forget(t.photos, job); });
        indexer.addFolder(t / "missing");

        QTRY_COMPARE_WITH_TIMEOUT(indexer.state().phase, Phase::Idle, patience);
        QVERIFY(t.library.folders().empty());
        QVERIFY(indexer.takeErrors().join(' ').contains("missing"));
    }
};

QTEST_GUILESS_MAIN(BackgroundIndexerTest)
#include "BackgroundIndexerTest.moc"
