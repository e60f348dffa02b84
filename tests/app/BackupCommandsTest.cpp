#include "core/library/WriterLock.h"
#include "tests/support/library/CommandLine.h"
#include "tests/support/library/TestLibrary.h"

#include <QTest>

using namespace tinct;
using namespace tinct::test;
namespace fs = std::filesystem;

class BackupCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void lostCatalogComesBackFromEitherKindOfBackup()
    {
        const TestLibrary t;
        const Path library = t.library.folder();
        const QString saved = toText(t.temp / "saved.tinct");
        runCommand(library, {"index", toText(t.add("a.jpg", 1).parent_path())});
        runCommand(library, {"categories", "add", "kept", toText(t / "a.jpg")});
        QCOMPARE(runCommand(library, {"--json", "backup", saved}).record()["photos"].toInt(), 1);
        const QString automatic = runCommand(library, {"--json", "restore"}).record()["path"].toString();

        for (const QString& file : {saved, automatic}) {
            fs::remove(library / "library.db");
            QCOMPARE(runCommand(library, {"status"}).status, 1);

            QCOMPARE(runCommand(library, {"restore", file}).status, 0);

            QCOMPARE(runCommand(library, {"--json", "verify"}).record()["damaged"].toInt(-1), 0);
            QCOMPARE(runCommand(library, {"--json", "list", "--category", "kept"}).records.size(), 1);
        }
    }

    void terminatedCommandLeavesNothingInTheLog()
    {
        TestLibrary t;
        t.addMany("", 2);
        t.index(); // It stays open, so all of this is in the log.
        const Path log = t.library.folder() / "library.db-wal";
        const WriterLock held(t.library.folder(), {});
        QProcess process;
        startCommand(process, t.library.folder(), {"index"});
        process.setReadChannel(QProcess::StandardError);
        QVERIFY(process.waitForReadyRead(60'000)); // It says whom it is waiting for.
        QVERIFY(fs::file_size(log) > 0);

        process.terminate();

        QCOMPARE(finishCommand(process).status, -1);
        QCOMPARE(fs::file_size(log), 0);
    }

    void libraryThatIsNoFolderGetsAPlainError()
    {
        const TestLibrary t;
        const Path photo = t.add("photo.jpg", 1);

        for (const QStringList& command : {QStringList{"status"}, {"index", toText(t.photos)}, {"restore"}}) {
            for (const Path& library : {photo, photo / "below"}) {
                const Outcome outcome = runCommand(library, command);
                QCOMPARE(outcome.status, 1);
                QVERIFY(outcome.messages.contains("is not a folder"));
            }
            const Outcome outcome = runCommand({}, command);
            QVERIFY(outcome.status > 0);
            QVERIFY(outcome.messages.contains("empty"));
        }
    }
};

QTEST_GUILESS_MAIN(BackupCommandsTest)
#include "BackupCommandsTest.moc"
