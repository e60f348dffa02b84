#include "core/base/BoundedQueue.h"
#include "core/base/Csv.h"
#include "core/base/FileDescriptor.h"
#include "core/base/Files.h"
#include "core/base/InputFile.h"
#include "core/base/Parallel.h"
#include "core/base/ProgressMeter.h"
#include "tests/support/TempFolder.h"

#include <QTest>

#include <sys/stat.h>

#include <random>
#include <thread>

using namespace tinct;
using namespace std::chrono_literals;

class BaseTest : public QObject {
    Q_OBJECT

private slots:
    void anyBytesSurviveBecomingText()
    {
        const std::array<std::string, 10> pieces{"a",    "/",    "\n",           "é",       "😀", "\xEF\xBB\xBF",
                                                 "\xFF", "\xC3", "\xED\xB2\x80", "\xF0\x9F"};
        std::mt19937 random(1);
        for (int round = 0; round < 2000; ++round) {
            std::string name;
            for (auto length = random() % 6; length > 0; --length) {
                name += pieces[random() % pieces.size()];
            }
            QCOMPARE(toPath(toText(name)).native(), name);
        }
        QCOMPARE(toText("é\xE9"), QString(u'é') + QChar(0xDCE9));
    }

    void isWithinNeedsAWholeName()
    {
        QVERIFY(isWithin("/a/b", "/a") && isWithin("/a", "/a") && isWithin("/a", "/"));
        QVERIFY(!isWithin("/ab", "/a") && !isWithin("/", "/a"));
    }

    void readerGivesBackWhatWasWrittenAndRefusesEveryCut()
    {
        ByteWriter writer;
        writer.put('x');
        writer.putArray(std::vector{1.5, 2.5});
        writer.putText("näme");
        const Bytes bytes = writer.take();
        const auto read = [](ByteView view) {
            ByteReader reader(view, "The sample");
            return reader.get<char>() == 'x' && reader.viewArray<double>()[1] == 2.5 && reader.getText() == "näme"
                && reader.atEnd();
        };

        QVERIFY(read(bytes));
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            QVERIFY_THROWS_EXCEPTION(Error, read(ByteView(bytes).first(size)));
        }
    }

    void failedWriteLeavesTheOldFileAndNoOther()
    {
        const test::TempFolder temp;
        const Path file = temp.write("file", Bytes{1, 2});

        QVERIFY_THROWS_EXCEPTION(Cancelled, writeFile(file, 10, [](std::span<std::uint8_t>) { throw Cancelled(); }));

        QCOMPARE(mapFile(file).view().size(), 2);
        QCOMPARE(std::ranges::distance(std::filesystem::directory_iterator(temp.path())), 1);
        QVERIFY_THROWS_EXCEPTION(FileError, static_cast<void>(mapFile(temp.path())));
    }

    void fileIsTheSameWholeOrInPieces()
    {
        const test::TempFolder temp;
        std::mt19937 random(1);
        for (const std::size_t size : {0, 1, 1 << 20, 2'500'001}) {
            Bytes bytes(size);
            std::ranges::generate(bytes, std::ref(random));
            const Path file = temp.write("file", bytes);

            QVERIFY(std::ranges::equal(readFile(file).view(), bytes));
            QVERIFY(hashOfFile(file) == hashOf(bytes));
            QVERIFY(std::ranges::equal(InputFile(file).read(size / 2, size), std::span(bytes).subspan(size / 2)));
            QVERIFY(InputFile(file).read(size + 1, 1).empty());
        }
    }

    void fileThatShrinksIsAnErrorAndNoSignal()
    {
        const test::TempFolder temp;
        const Path path = temp.write("file", Bytes(100'000, 7));
        const SharedBytes before = readFile(path);
        const InputFile file(path);

        std::filesystem::resize_file(path, 10);

        QCOMPARE(before.view().back(), 7);
        QVERIFY_THROWS_EXCEPTION(FileError, static_cast<void>(file.readAll()));
        QVERIFY_THROWS_EXCEPTION(FileError, static_cast<void>(file.hash()));
    }

    void onlyARegularFileIsRead()
    {
        const test::TempFolder temp;
        QCOMPARE(::mkfifo((temp / "pipe").c_str(), 0600), 0);

        for (const Path& path : {temp / "pipe", temp.path(), Path(), Path("/dev/null")}) {
            QVERIFY_THROWS_EXCEPTION(FileError, static_cast<void>(readFile(path)));
        }
    }

    void writingNeverReplacesALink()
    {
        const test::TempFolder temp;
        std::filesystem::create_symlink("elsewhere", temp / "link");

        QVERIFY_THROWS_EXCEPTION(Error, writeFile(temp / "link", Bytes{1}));
        QVERIFY(std::filesystem::is_symlink(temp / "link"));
    }

    void parallelForVisitsEachIndexOnceAndPassesOnFailures()
    {
        std::vector<std::atomic<int>> visits(1000);
        parallelFor(
            100, [&](std::size_t outer) { parallelFor(10, [&](std::size_t inner) { ++visits[outer * 10 + inner]; }); });
        QCOMPARE(std::count(visits.begin(), visits.end(), 1), 1000);

        QVERIFY_THROWS_EXCEPTION(Error,
                                 parallelFor(100, [](std::size_t index) { index == 50 ? throw Error("no") : void(); }));
    }

    void queueKeepsOrderAndItsBound()
    {
        BoundedQueue<int> queue(10, 1);
        const std::jthread producer([&] {
            for (int item = 0; item < 200; ++item) {
                queue.push(item, 1, {});
            }
            queue.finishProducing();
        });
        int next = 0;
        std::size_t largest = 0;
        while (const auto batch = queue.takeBatch(1h)) {
            largest = std::max(largest, batch->size());
            next += static_cast<int>(
                std::ranges::count_if(*batch, [expected = next](int item) mutable { return item == expected++; }));
        }
        QCOMPARE(next, 200);
        QVERIFY(largest <= 10);
    }

    void csvQuotesTextAndDisarmsFormulas()
    {
        QCOMPARE(toCsv({{toText("d\xFF")}}).mid(3), "d\xFF\r\n");
        QCOMPARE(toCsv({{"a,b", "say \"hi\"", "=1+1", "-3.5", "@x", "two\nlines"}}).mid(3),
                 "\"a,b\",\"say \"\"hi\"\"\",'=1+1,-3.5,'@x,\"two\nlines\"\r\n");
    }

    void progressGivesRateAndTimeLeft()
    {
        QLocale::setDefault(QLocale::English);
        ProgressMeter meter;
        const auto start = ProgressMeter::Clock::now();

        QCOMPARE(meter.describe({"Indexing", 4058, 20311}, start), "Indexing 4,058 of 20,311");
        QCOMPARE(meter.describe({"Indexing", 4120, 20311}, start + 2s),
                 "Indexing 4,120 of 20,311 · 31 a second · 9 min left");
        QCOMPARE(meter.describe({"Waiting", 0, 0}, start + 3s), "Waiting…");
    }
};

QTEST_GUILESS_MAIN(BaseTest)
#include "BaseTest.moc"
