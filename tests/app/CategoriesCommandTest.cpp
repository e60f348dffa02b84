#include "tests/support/library/CommandLine.h"
#include "tests/support/library/DrawingLibrary.h"

#include <QJsonArray>
#include <QTest>

using namespace tinct;
using test::DrawingLibrary;
using test::Outcome;

class CategoriesCommandTest : public QObject {
    Q_OBJECT

    /// Paths are relative to the photos.
    static Outcome categories(const DrawingLibrary& t, const QStringList& arguments, const Path& library = "library")
    {
        return test::runCommand(t.temp / library, QStringList{"--json", "categories"} + arguments, t.photos);
    }

private slots:
    void subfoldersAreLearnedAndSuggestedInAnEmptyLibrary()
    {
        const DrawingLibrary t;
        const QString unseen = toText(t.addDrawing("new", t.star, 50));

        QCOMPARE(categories(t, {"learn", "."}, "empty").records.value(0)["categories"].toArray().size(), 3);
        const Outcome outcome = categories(t, {"suggest", "missing.png", unseen}, "empty");

        QCOMPARE(outcome.status, 1);
        QVERIFY(outcome.messages.contains("missing.png"));
        QCOMPARE(outcome.records.size(), 2);
        QCOMPARE(outcome.records[1]["path"].toString(), unseen);
        const QJsonArray suggestions = outcome.records[1]["suggestions"].toArray();
        QCOMPARE(suggestions.size(), 3);
        QCOMPARE(suggestions[0]["category"].toString(), "stars");
        QVERIFY(suggestions[0]["likely"].toBool() && !suggestions[1]["likely"].toBool());
    }

    void reviewFollowsEachDecision()
    {
        const DrawingLibrary t;
        categories(t, {"add", "sky", "stars/0.png", "stars/1.png"});
        QVERIFY(categories(t, {"review", "sky"}).messages.contains("too few examples"));

        categories(t, {"accept", "sky", "stars/2.png", "stars/3.png", "stars/4.png"});
        QCOMPARE(categories(t, {"review", "sky"}).records.size(), 3);
        QCOMPARE(categories(t, {"reject", "sky", "balloons"}).records.value(0)["rejected"].toInt(), 6);
        categories(t, {"undecide", "sky", "stars/4.png"});

        QCOMPARE(categories(t, {"review", "sky"}).records.size(), 4);
        QCOMPARE(categories(t, {"review", "sky", "--top", "10"}).records.size(), 10);
        QCOMPARE(categories(t, {"confusion"}).records.value(0)["guessed"].toObject()["sky"].toInt(), 4);
    }

    void wordOfARankThatDoesNotExistIsRefused()
    {
        const DrawingLibrary t;
        categories(t, {"add", "sky", "stars"});

        QCOMPARE(categories(t, {"word", "sky", "--rank", "2", "--save", "../2.png"}).status, 0);
        QVERIFY(
            categories(t, {"word", "sky", "--rank", "99", "--save", "../99.png"}).messages.contains("lower --rank"));
        QVERIFY(!std::filesystem::exists(t / "../99.png"));
    }

    void wrongUsageAndUnknownNamesAreToldApart()
    {
        const DrawingLibrary t;

        QCOMPARE(categories(t, {"learn", ".", "--method", "magic"}).status, 2);
        QCOMPARE(categories(t, {"reject", "typo", "stars/0.png"}).status, 1);
        QVERIFY(categories(t, {"list"}).records.isEmpty());
    }
};

QTEST_GUILESS_MAIN(CategoriesCommandTest)
#include "CategoriesCommandTest.moc"
