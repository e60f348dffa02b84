#include "core/library/workers/Worker.h"
#include "core/base/Files.h"
#include "core/catalog/Storage.h"
#include "tests/support/Mutations.h"
#include "tests/support/Scenes.h"
#include "tests/support/library/TestLibrary.h"

#include <QTest>

#include <fstream>

using namespace tinct;
using namespace std::chrono_literals;
using test::summary;

class WorkerTest : public QObject {
    Q_OBJECT

    static Path endingIn(const Path& file, const char* word)
    {
        std::ofstream(file, std::ios::app) << word;
        return file;
    }

    static WorkerOptions faulty(std::chrono::milliseconds patience = 60s)
    {
        return {helperPath("faulty-worker"), patience};
    }

private slots:
    void fileThatCrashesTheDecoderCostsOnlyItself()
    {
        test::TestLibrary t;
        t.addMany("", 5);
        endingIn(t / "2.jpg", "crash");
        Library library(t.library.folder(), faulty());

        QCOMPARE(summary(library.index(std::array{t.photos}, {.threads = 1})), "added 4, skipped 1, decoded 4");

        QVERIFY(library.status().skipped.at(0).reason.contains("crashed"));
        QCOMPARE(summary(t.index()), "unchanged 4, skipped 1");
        t.library.retrySkipped(t / "2.jpg");
        QCOMPARE(summary(t.index()), "added 1, unchanged 4, decoded 1");
    }

    void fileThatHangsTheDecoderIsSetAside()
    {
        test::TestLibrary t;
        endingIn(t.add("stuck.jpg", 1), "hang");
        Library library(t.library.folder(), faulty(300ms));

        QCOMPARE(summary(library.index(std::array{t.photos}, {})), "skipped 1");
        QVERIFY(library.status().skipped.at(0).reason.contains("in time"));
        QCOMPARE(summary(t.index()), "added 1, decoded 1");
    }

    void photoKeepsWhatWasIndexedWhileItCannotBeDecoded_data()
    {
        QTest::addColumn<QByteArray>("fault");
        QTest::addColumn<bool>("isRetried");
        QTest::newRow("out of memory") << QByteArray("killed") << true;
        QTest::newRow("time-out") << QByteArray("hang") << true;
        QTest::newRow("crash") << QByteArray("crash") << false;
    }

    void photoKeepsWhatWasIndexedWhileItCannotBeDecoded()
    {
        QFETCH(QByteArray, fault);
        QFETCH(bool, isRetried);
        test::TestLibrary t;
        endingIn(t.add("a.jpg", 1), fault.constData());
        t.index(IndexDepth::ColorOnly);
        Library library(t.library.folder(), faulty(fault == "hang" ? 300ms : 60s));

        QCOMPARE(summary(library.rescan({}, {})), "skipped 1");

        QCOMPARE(t.names(t.searchFor(1)), QStringList{"a.jpg"});
        QCOMPARE(summary(t.index()), isRetried ? "unchanged 1, decoded 1" : "unchanged 1, skipped 1");
    }

    void photoThatCannotBeReadIsKeptAndTriedAgain()
    {
        test::TestLibrary t;
        std::filesystem::create_symlink(t.add("../share/a.jpg", 1), t / "a.jpg");
        t.index();
        std::filesystem::rename(t.temp / "share", t.temp / "away");

        QCOMPARE(summary(t.index()), "skipped 1");

        QCOMPARE(t.names(t.searchFor(1)), QStringList{"a.jpg"});
        std::filesystem::rename(t.temp / "away", t.temp / "share");
        QCOMPARE(summary(t.index()), "unchanged 1");
    }

    void fileThatKeepsExhaustingMemoryIsTriedOnceADay()
    {
        test::TestLibrary t;
        endingIn(t.add("a.jpg", 1), "killed");
        Library library(t.library.folder(), faulty());
        for (int run = 0; run < 4; ++run) {
            QCOMPARE(library.index(std::array{t.photos}, {}).unwatchable.empty(), run == 3);
        }

        QCOMPARE(summary(t.index()), "skipped 1");

        t.library.storage().write()->run("UPDATE file SET retry_at = retry_at - 86400000");
        QCOMPARE(summary(t.index()), "added 1, decoded 1");
    }

    void photoIsReadOnceToBeIdentifiedAndExtracted()
    {
        test::TestLibrary t;
        const Path photo = t.add("a.jpg", 1);
        std::timed_mutex hugeDecodes;
        Worker worker({}, Priority::Normal, hugeDecodes);

        QVERIFY(worker.identify(photo, {}).hash == hashOfFile(photo));
        std::filesystem::resize_file(photo, 0);

        QVERIFY(!worker.extract(photo, IndexDepth::ColorOnly, {}).thumbnail.empty());
    }

    void pastedDataIsDecodedByTheWorker()
    {
        test::TestLibrary t;
        Library library(t.library.folder(), faulty());
        const Path photo = t.add("a.png", 1);

        QCOMPARE(exampleFromData(library, readFile(photo).view()).pixels, exampleFromFile(library, photo).pixels);
        const SharedBytes bad = readFile(endingIn(photo, "crash"));
        QVERIFY(test::errorOf([&] { static_cast<void>(exampleFromData(library, bad.view())); }).contains("crashed"));
    }

    void hugeFileThatIsNoPictureIsRefusedUnread()
    {
        test::TestLibrary t;
        const Path film = t.temp.write(t / "film.jpg", {});
        std::filesystem::resize_file(film, 100'000'000'000);

        QVERIFY(test::errorOf([&] { static_cast<void>(t.library.readFile(film, {})); }).contains("not a picture"));
        QCOMPARE(summary(t.index()), "skipped 1");
    }

    void cancellingStopsAHungDecoderAndKeepsWhatWasDone()
    {
        test::TestLibrary t;
        t.addMany("", 3);
        endingIn(t / "2.jpg", "hang");
        Library library(t.library.folder(), faulty());
        std::stop_source stop;
        const auto stopAfterTwo = [&](const Progress& progress) {
            if (progress.total > 0 && progress.done == 2) {
                stop.request_stop();
            }
        };

        QVERIFY_THROWS_EXCEPTION(Cancelled, library.index(std::array{t.photos}, {}, {stop.get_token(), stopAfterTwo}));

        QCOMPARE(t.names(t.searchFor(1, 1)), QStringList{"1.jpg"});
        QCOMPARE(summary(t.index()), "added 1, unchanged 2, decoded 1");
    }

    void hugeDecodesRunOneAtATime()
    {
        test::TestLibrary t;
        for (int seed = 0; seed < 4; ++seed) {
            endingIn(t.add(std::to_string(seed) + ".jpg", seed), "huge");
        }
        qputenv("HUGE_DECODE_LOCK", t.photos.c_str());
        Library library(t.library.folder(), faulty());

        QCOMPARE(summary(library.index(std::array{t.photos}, {.threads = 4})), "added 4, decoded 4");
    }

    void fileThatMetNoFreeMemoryIsTriedAgain()
    {
        const test::TempFolder folder;
        const std::string header = "P6\n20000 20000\n255\nmemory";
        std::timed_mutex hugeDecodes;
        Worker worker(faulty(), Priority::Background, hugeDecodes);
        try {
            std::ignore = worker.extract(folder.write("huge.ppm", bytesOf(header)), IndexDepth::Full, {});
            QFAIL("It was read");
        } catch (const UnreadableFile& error) {
            QVERIFY(messageOf(error).contains("memory"));
            QVERIFY(error.retry() != Retry::Never);
        }
    }

    void queryThatCrashesTheDecoderIsAnError()
    {
        test::TestLibrary t;
        Library library(t.library.folder(), faulty());
        const Path bad = endingIn(t.add("bad.jpg", 1), "crash");

        QVERIFY(test::errorOf([&] { static_cast<void>(exampleFromFile(library, bad)); }).contains("bad.jpg"));
        const Path good = t.add("good.png", 1);
        QCOMPARE(exampleFromFile(library, good).pixels, readPicture(good, workingDecodeOptions()).pixels);
    }

    void missingWorkerProgramFailsTheRunAndBlamesNoFile()
    {
        test::TestLibrary t;
        t.add("a.jpg", 1);
        Library library(t.library.folder(), WorkerOptions{helperPath("missing")});

        QVERIFY(test::errorOf([&] { library.index(std::array{t.photos}, {}); }).contains("missing"));
        QVERIFY(library.status().skipped.empty());
    }

    void garbledAnswersAreRefused()
    {
        const Picture picture{test::flat(Qt::red, {5, 4}), {{5, 4}, "PNG"}};
        ByteWriter writer;
        worker::put(writer, picture);
        worker::put(writer, extract(picture, IndexDepth::ColorOnly));

        QVERIFY(test::fuzz(writer.take(),
                           [](ByteView bytes) {
                               ByteReader reader(bytes, "The answer");
                               static_cast<void>(worker::getPicture(reader));
                               static_cast<void>(worker::getExtraction(reader));
                           })
                > 0);
    }
};

QTEST_GUILESS_MAIN(WorkerTest)
#include "WorkerTest.moc"
