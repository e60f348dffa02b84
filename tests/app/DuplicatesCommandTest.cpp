#include "core/imaging/Pixels.h"
#include "tests/support/OwnTrash.h"
#include "tests/support/Scenes.h"
#include "tests/support/library/CommandLine.h"
#include "tests/support/library/TestLibrary.h"

#include <QJsonArray>
#include <QTest>

using namespace tinct;
using namespace tinct::test;

class DuplicatesCommandTest : public QObject {
    Q_OBJECT

    OwnTrash m_trash;

    /// The first record, with the exit status as "status".
    static QJsonObject duplicates(const TestLibrary& t, const QStringList& arguments = {})
    {
        const Outcome outcome =
            runCommand(t.library.folder(), QStringList{"--json", "duplicates"} + arguments, t.photos);
        QJsonObject record = outcome.record();
        record["status"] = outcome.status;
        return record;
    }

    static void fill(TestLibrary& t)
    {
        t.add("a.jpg", 1);
        t.add("a twin.jpg", 1);
        t.add("other.jpg", 2);
        t.temp.save(t / "mirrored.jpg", scene(1, {200, 150}).mirrored(true, false));
        t.index();
    }

private slots:
    void groupsComeInTheDocumentedJson()
    {
        TestLibrary t;
        fill(t);

        const QJsonObject group = duplicates(t);

        QCOMPARE(group["photos"][0]["path"], toText(t / "a.jpg"));
        QCOMPARE(group["photos"][1]["relation"], "identical");
        QCOMPARE(group["photos"][2]["relation"], "edit");
        QCOMPARE(group["reclaimable_bytes"], qint64(file_size(t / "a twin.jpg") + file_size(t / "mirrored.jpg")));
        QCOMPARE(duplicates(t), group);
        QCOMPARE(duplicates(t, {"--similar"}), (QJsonObject{{"status", 0}}));
    }

    void trashNeedsConsentSparesEditsAndIsUndone()
    {
        TestLibrary t;
        fill(t);

        QCOMPARE(duplicates(t, {"trash"}).value("status"), 1);
        QVERIFY(exists(t / "a twin.jpg"));
        QCOMPARE(duplicates(t, {"trash", "--yes"}).value("moved"), QJsonArray{toText(t / "a twin.jpg")});
        QCOMPARE(duplicates(t, {"trash", "--yes", "mirrored.jpg"}).value("status"), 0);
        QCOMPARE(t.list(), (QStringList{"a.jpg", "other.jpg"}));

        QCOMPARE(duplicates(t, {"undo"}).value("moved"), QJsonArray{toText(t / "mirrored.jpg")});
        duplicates(t, {"undo"});
        QCOMPARE(t.list().size(), 4);
    }

    void smallerCopiesGoOnlyWhenAskedFor()
    {
        TestLibrary t;
        t.temp.save(t / "large.png", scene(1));
        t.temp.save(t / "small.jpg", resized(scene(1), {240, 180}));
        t.index();

        QCOMPARE(duplicates(t, {"trash", "--yes"}).value("moved"), QJsonArray());
        QCOMPARE(duplicates(t, {"trash", "--yes", "--smaller-copies"}).value("moved"),
                 QJsonArray{toText(t / "small.jpg")});
    }

    void rulesSayWhichAlbumKeepsItsFiles()
    {
        TestLibrary t;
        t.add("North/a.jpg", 1);
        t.add("South/a.jpg", 1);
        t.index();
        QCOMPARE(duplicates(t, {"rule", "keep-from"}).value("status"), 2);
        QCOMPARE(duplicates(t, {"rule", "keep-from", "West"}).value("status"), 1);

        QCOMPARE(duplicates(t, {"rule", "keep-from", "South"}).value("folder"), toText(t / "South"));
        duplicates(t, {"rule", "never-remove", "North/"});
        QCOMPARE(duplicates(t, {"trash", "--yes"}).value("moved"), QJsonArray());

        duplicates(t, {"rule", "clear", "North"});
        QCOMPARE(duplicates(t, {"trash", "--yes"}).value("moved"), QJsonArray{toText(t / "North/a.jpg")});
    }

    void lastCopyIsRefused()
    {
        TestLibrary t;
        fill(t);

        QCOMPARE(duplicates(t, {"trash", "--yes", "other.jpg", "a twin.jpg"}).value("status"), 1);
        QCOMPARE(duplicates(t, {"trash", "--yes", "a.jpg", "a twin.jpg", "mirrored.jpg"}).value("status"), 1);
        QCOMPARE(t.list().size(), 4);
    }

    void dismissedPhotosStayApartUntilReset()
    {
        TestLibrary t;
        fill(t);

        QCOMPARE(duplicates(t, {"dismiss", "a.jpg"}).value("status"), 2);
        duplicates(t, {"dismiss", "a.jpg", "mirrored.jpg"});
        QCOMPARE(duplicates(t).value("photos").toArray().size(), 2);
        duplicates(t, {"dismiss", "--reset"});
        QCOMPARE(duplicates(t).value("photos").toArray().size(), 3);
    }
};

QTEST_GUILESS_MAIN(DuplicatesCommandTest)
#include "DuplicatesCommandTest.moc"
