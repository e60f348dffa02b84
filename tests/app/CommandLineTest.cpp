#include "tests/support/library/CommandLine.h"
#include "core/base/Files.h"
#include "tests/support/library/TestLibrary.h"

#include <QElapsedTimer>
#include <QJsonArray>
#include <QTest>

#include <sys/resource.h>
#include <sys/stat.h>

#include <random>
#include <thread>

using namespace tinct;
using namespace tinct::test;

class CommandLineTest : public QObject {
    Q_OBJECT

    static Outcome run(const TestLibrary& t, const QStringList& arguments)
    {
        return runCommand(t.library.folder(), arguments);
    }

    /// All that a user could see of a library.
    static QByteArray appearance(const TestLibrary& t, const Path& library)
    {
        return runCommand(library, {"status", "--json"}).output
             + runCommand(library, {"search", toText(t / "a/1.jpg"), "--json", "--top", "100"}).output;
    }

private slots:
    void senselessArgumentsGetAPlainError()
    {
        TestLibrary t;
        const Path pipe = t.temp / "pipe";
        QCOMPARE(::mkfifo(pipe.c_str(), 0600), 0);
        const auto refuses = [&](QStringList command, const QString& argument, const char* reason) {
            const Outcome outcome = run(t, command << argument);
            return outcome.status > 0 && outcome.messages.contains(reason);
        };

        for (const QString command :
             {"inspect", "search", "search --sketch", "categories add a", "palette export a.css --of"}) {
            QVERIFY2(refuses(command.split(' '), "", "path is empty"), qPrintable(command));
            QVERIFY2(refuses(command.split(' '), toText(pipe), "is a pipe"), qPrintable(command));
        }
        for (const QString command : {"index", "forget", "relocate a", "list --in", "eval ukb", "inspect a --save"}) {
            QVERIFY2(refuses(command.split(' '), "", "path is empty"), qPrintable(command));
        }
        for (const QString command : {"search a --subject", "list --min-megapixels", "list --top", "index --threads"}) {
            for (const QString number : {"nan", "NaN(1)", "inf", "1e999"}) {
                QVERIFY2(refuses(command.split(' '), number, qPrintable(number)), qPrintable(command + number));
            }
        }
        QVERIFY(refuses({"list", "--in"}, toText(pipe), "Not a directory"));
        QVERIFY(refuses({"search"}, "https://example.org/a.jpg", "never uses the network"));
    }

    void statusShowsMissingPhotosAndVideos()
    {
        TestLibrary t;
        t.addMany("trip", 5);
        t.temp.write(t / "clip.mov", Bytes(1));
        run(t, {"index", toText(t.photos)});
        std::filesystem::remove_all(t / "trip");

        QVERIFY(run(t, {"index"}).messages.contains("5 missing photos"));

        const QJsonObject status = run(t, {"status", "--json"}).record();
        QCOMPARE(status["missing"][0]["path"].toString(), toText(t / "trip"));
        QCOMPARE(QDateTime::currentDateTimeUtc().addSecs(-3600).secsTo(
                     QDateTime::fromString(status["missing"][0]["kept_until"].toString(), Qt::ISODate))
                     / 86400,
                 30);
        QCOMPARE(status["folders"][0]["videos"].toInt(), 1);
        QCOMPARE(status["not_searched"][0]["path"].toString(), toText(t.photos));
        QVERIFY(run(t, {"status"}).output.contains("1 video not searched"));
        QCOMPARE(run(t, {"remove-missing", toText(t / "trip"), "--json"}).record()["removed"].toInt(), 5);
        QCOMPARE(run(t, {"status", "--json"}).record()["photos"].toInt(), 0);
    }

    void commandsAnswerInTheDocumentedJson()
    {
        TestLibrary t;
        t.addMany("a", 3);
        t.temp.write(t / "bad.jpg", Bytes(10));
        const QString query = toText(t / "a/1.jpg");

        QCOMPARE(run(t, {"index", toText(t.photos), "--json"}).output,
                 R"({"added":3,"changed":0,"decoded":3,"moved":0,"removed":0,"skipped":1,"unchanged":0})"
                 "\n");

        const QJsonObject status = run(t, {"--json", "status"}).record();
        QCOMPARE(status["photos"], 3);
        QCOMPARE(status["folders"][0], (QJsonObject{{"path", toText(t.photos)}, {"online", true}}));
        QCOMPARE(status["skipped"][0]["path"], toText(t / "bad.jpg"));

        const QJsonObject answer = run(t, {"search", toText(t / "a/0.jpg"), query, "--top", "2", "--json"}).record(1);
        QCOMPARE(answer["query"], query);
        QCOMPARE(answer["results"].toArray().size(), 2);
        QCOMPARE(answer["results"][0], (QJsonObject{{"path", query}, {"score", 1}, {"relation", "identical"}}));

        const QJsonObject picture = run(t, {"inspect", query, "--json", "--save", toText(t.temp / "out.png")}).record();
        QCOMPARE(picture["width"], 240);
        QVERIFY(picture["colors"][0]["share"].toDouble() > 0.1);
        QCOMPARE(QImage(toText(t.temp / "out.png")).size(), QSize(240, 180));

        QCOMPARE(run(t, {"palette", "learn", "--size", "32", "--json"}).record()["palette"], "learned");
        QCOMPARE(run(t, {"palette", "show", "--json"}).record()["colors"].toArray().size(), 32);
        const QJsonObject reds =
            run(t, {"search", "--colors", "#c0392b:60,white:20", "--save", "reds", "--json"}).record();
        QCOMPARE(reds["results"].toArray().size(), 3);
        QCOMPARE(run(t, {"search", "--saved", "reds", "--json"}).record().value("results"), reds["results"]);
        QCOMPARE(run(t, {"forget", toText(t.photos)}).status, 0);
        QCOMPARE(run(t, {"list"}).output, "");
    }

    void oddNamesStayOneLineOfValidJsonAndCannotDriveATerminal()
    {
        TestLibrary t;
        t.add("caf\xE9\n\x1B[2J.jpg", 1);
        t.index();

        QVERIFY(run(t, {"list", "--json"}).output.contains(R"(caf\udce9\n\u001b[2J.jpg)"));
        QVERIFY(run(t, {"list"}).output.endsWith("caf\\xe9\\x0a\\x1b[2J.jpg\n"));
    }

    void exitStatusTellsFailureFromWrongUsage_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<int>("status");
        for (const char* command :
             {"", "frobnicate", "search", "search x --top 0", "search x --method magic", "search x --region 1,2,3",
              "search --colors plaid", "index --threads 0", "list --from yesterday", "palette learn --size 8"}) {
            QTest::newRow(command) << command << 2;
        }
        for (const char* command : {"search /no/such.jpg", "inspect /", "index /no/such", "forget /no/such",
                                    "search --saved none", "palette learn", "palette use learned"}) {
            QTest::newRow(command) << command << 1;
        }
    }

    void exitStatusTellsFailureFromWrongUsage()
    {
        QFETCH(QString, command);
        const TestLibrary t;

        const Outcome outcome = run(t, QProcess::splitCommand(command));

        QTEST(outcome.status, "status");
        QCOMPARE(outcome.output, "");
        QVERIFY(!outcome.messages.isEmpty());
        QVERIFY(!std::filesystem::exists(t.library.folder()));
    }

    void oneBadPictureDoesNotCostTheOthersTheirAnswers()
    {
        TestLibrary t;
        const Path good = t.add("good.jpg", 1);
        t.index();

        const Outcome outcome = run(t, {"search", "/no/such.jpg", toText(good), "--json"});

        QCOMPARE(outcome.status, 1);
        QVERIFY(outcome.record(0).value("error").toString().contains("such.jpg"));
        QCOMPARE(outcome.record(1).value("results").toArray().size(), 1);
    }

    void outputThatCannotBeWrittenIsAFailure()
    {
        const TestLibrary t;
        QProcess process;
        process.setStandardOutputFile("/dev/full");

        startCommand(process, t.library.folder(), {"status"});
        const Outcome outcome = finishCommand(process);

        QCOMPARE(outcome.status, 1);
        QVERIFY(outcome.messages.contains("Cannot write the output"));
    }

    void fullDiskIsReportedAndTheNextRunFinishes()
    {
        const TestLibrary t;
        t.addMany("a", 40);
        runCommand(t.temp / "clean", {"index", toText(t.photos)});
        for (const rlim_t limit : {10'000, 400'000}) {
            const Path library = t.temp / std::to_string(limit);
            QProcess process;
            process.setChildProcessModifier([limit] {
                const rlimit size{limit, limit};
                ::setrlimit(RLIMIT_FSIZE, &size);
            });
            startCommand(process, library, {"index", toText(t.photos)});

            const Outcome outcome = finishCommand(process);

            QCOMPARE(outcome.status, 1);
            QVERIFY2(outcome.messages.contains("is full"), outcome.messages.constData());
            QCOMPARE(runCommand(library, {"index", toText(t.photos)}).status, 0);
            QCOMPARE(appearance(t, library), appearance(t, t.temp / "clean"));
        }
    }

    /// The run that is killed adds, moves, upgrades and removes photos. Each is killed at a seeded fraction of the time
    /// that a whole one takes.
    void killedRunResumesToTheSameResults()
    {
        constexpr int kills = 50;
        const TestLibrary t;
        t.addMany("old", 4);
        t.add("gone.jpg", 50);
        const Path before = t.temp / "before";
        runCommand(before, {"index", toText(t.photos), "--color-only"});
        std::filesystem::rename(t / "old", t / "a");
        std::filesystem::remove(t / "gone.jpg");
        t.addMany("b", 10);
        QElapsedTimer timer;
        timer.start();
        run(t, {"index", toText(t.photos)});
        const auto wholeRun = static_cast<std::uint32_t>(timer.nsecsElapsed() / 1000);
        const QByteArray expected = appearance(t, t.library.folder());
        QVERIFY(expected.contains("b/9.jpg"));

        std::mt19937 random(1);
        for (int killed = 0, round = 0; killed < kills; ++round) {
            const Path library = t.temp / "killed";
            std::filesystem::remove_all(library);
            if (round % 3 != 0) {
                std::filesystem::copy(before, library, std::filesystem::copy_options::recursive);
            }
            QProcess process;
            startCommand(process, library, {"index", toText(t.photos)});
            std::this_thread::sleep_for(std::chrono::microseconds(random() % wholeRun));
            process.kill();
            killed += finishCommand(process).status < 0 ? 1 : 0;

            QCOMPARE(runCommand(library, {"index", toText(t.photos)}).status, 0);
            QCOMPARE(appearance(t, library), expected);
            QCOMPARE(filesBelow(std::array{library / "segments"}).size(), 2);
        }
    }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "CommandLineTest.moc"
