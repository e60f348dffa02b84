#include "core/base/Files.h"
#include "core/catalog/FileRecords.h"
#include "core/catalog/Storage.h"
#include "core/library/categories/CategoryExamples.h"
#include "core/library/categories/CategoryInspection.h"
#include "core/library/categories/CategoryLearning.h"
#include "core/library/categories/CategoryRanking.h"
#include "core/library/searching/SavedSearches.h"
#include "tests/support/library/DrawingLibrary.h"

#include <QTest>

#include <set>

using namespace tinct;
using test::DrawingLibrary;
using test::errorOf;

namespace {

CategoryId teachStars(DrawingLibrary& t)
{
    categories::addFiles(t.library, "Stars", t.first("stars", 5), Decision::Member);
    return categories::named(t.library, "stars").id;
}

QStringList likely(DrawingLibrary& t, CategoryId category)
{
    categories::learnIfOutdated(t.library);
    categories::rankIfOutdated(t.library);
    QStringList names;
    for (const categories::Entry& entry : categories::entries(t.library, category, Decision::Undecided)) {
        if (entry.score >= likelyScore) {
            names << toText(entry.path.lexically_relative(t.photos));
        }
    }
    names.sort();
    return names;
}

/// Two subfolders of four drawings each, outside the library.
Path makeExamples(const DrawingLibrary& t)
{
    for (int seed = 100; seed < 104; ++seed) {
        t.addDrawing("examples/stars", t.star, seed);
        t.addDrawing("examples/balloons", t.balloon, seed);
    }
    return t.temp / "examples";
}

int rowsIn(Library& library, const std::string& table)
{
    return *library.storage().read()->value<int>("SELECT count(*) FROM " + table);
}

} // namespace

class CategoriesTest : public QObject {
    Q_OBJECT

private slots:
    void fiveExamplesFindTheRestAndNothingElse()
    {
        DrawingLibrary t;
        const CategoryId stars = teachStars(t);

        QCOMPARE(likely(t, stars), QStringList({"stars/5.png", "stars/6.png", "stars/7.png"}));
        QCOMPARE(categories::list(t.library), std::vector({Category{stars, "Stars", 5, 0, 3}}));
        QCOMPARE(t.list({.category = "Stars"}).size(), 5);
        QCOMPARE(categories::learningState(t.library).learned->names, QStringList({"Stars", "(none)"}));
    }

    void rejectionsTeachTheNextRound()
    {
        DrawingLibrary t;
        const CategoryId stars = teachStars(t);
        std::vector<Path> green;
        for (int seed = 0; seed < 4; ++seed) {
            green.push_back(t.addDrawing("green", {test::Figure::Star, QColor(200, 255, 0)}, seed));
        }
        const auto scoreOfLast = [&] {
            categories::learnIfOutdated(t.library);
            return categories::scorePictures(t.library, std::span(green).last(1)).front().scores.front().score;
        };
        const float before = scoreOfLast();

        categories::addFiles(t.library, "Stars", std::span(green).first(3), Decision::Rejected);

        QVERIFY(scoreOfLast() < before - 0.1F);
        QCOMPARE(categories::entries(t.library, stars, Decision::Rejected).size(), 3U);
    }

    void newPhotosAreSuggestedWithoutLearningAgain()
    {
        DrawingLibrary t;
        const CategoryId stars = teachStars(t);
        QCOMPARE(likely(t, stars).size(), 3);
        QVERIFY(!categories::rankIfOutdated(t.library));

        t.addDrawing(t / "stars", t.star, 8);
        t.index(IndexDepth::ColorOnly);

        QVERIFY(!categories::learnIfOutdated(t.library));
        QVERIFY(likely(t, stars).contains("stars/8.png"));
    }

    void laterPhotosAreScoredAloneAndRankLikeAllAtOnce()
    {
        DrawingLibrary t;
        const CategoryId stars = teachStars(t);
        likely(t, stars);
        const auto rank = [&] {
            std::int64_t scored = 0;
            categories::rankIfOutdated(t.library, {{}, [&](const Progress& progress) { scored = progress.total; }});
            return scored;
        };
        const auto suggestions = [&] {
            std::vector<std::pair<Path, float>> all;
            for (const categories::Entry& entry : categories::entries(t.library, stars, Decision::Undecided)) {
                all.emplace_back(entry.path, entry.score);
            }
            return all;
        };

        t.addDrawing(t / "stars", t.star, 8);
        t.index(IndexDepth::ColorOnly);
        QCOMPARE(rank(), 1);
        const auto inSteps = suggestions();

        t.index(); // Extracts every photo again, under a new id.
        QCOMPARE(rank(), t.library.status().photos);
        QVERIFY(suggestions() == inSteps);
    }

    void photosThatWereAbsentDuringARankingAreSuggestedOnTheirReturn()
    {
        DrawingLibrary t;
        const CategoryId stars = teachStars(t);
        likely(t, stars);
        t.addDrawing(t / "stars", t.star, 8);
        t.index(IndexDepth::ColorOnly);
        for (const char* name : {"stars/7.png", "stars/8.png"}) { // As a scan leaves them if it is cut short.
            const FileId file = t.library.photoAt(t / name)->id;
            t.library.storage().change([&](Database& database) { catalog::removeFile(database, file); });
        }
        QCOMPARE(likely(t, stars).size(), 2);

        t.index(IndexDepth::ColorOnly);

        QCOMPARE(likely(t, stars).size(), 4);
    }

    void photosColoredLikeTheExamplesAreLookedAtFirst()
    {
        DrawingLibrary t;
        teachStars(t);

        const std::vector<ContentId> first = categories::contentsColoredLikeExamples(t.library, 30);

        QVERIFY(first.size() > 5 && std::set(first.begin(), first.end()).size() == first.size());
        for (const ContentId content : std::span(first).first(6)) {
            QCOMPARE(t.library.photosOf(content).front().path.parent_path(), t / "stars");
        }
    }

    void savedSearchFollowsItsCategoryToANewName()
    {
        test::TestLibrary t;
        const CategoryId tulips = categories::create(t.library, "Tulips");
        categories::create(t.library, "Roses");
        saveSearch(t.library, "a", {.colors = parseChosenColors("red"), .filter = {.category = " tulips"}, .top = 7});
        saveSearch(t.library, "b", {.filter = {.category = "Roses"}});
        saveSearch(t.library, "c", {});

        categories::rename(t.library, tulips, "Spring  flowers");

        const Query followed = loadSavedSearch(t.library, "a");
        QCOMPARE(followed.filter.category, "Spring flowers");
        QVERIFY(followed.colors.size() == 1 && followed.top == 7);
        QCOMPARE(loadSavedSearch(t.library, "b").filter.category, "Roses");
        QCOMPARE(loadSavedSearch(t.library, "c").filter.category, "");
    }

    void membersSurviveMovesAndAbsence()
    {
        DrawingLibrary t;
        teachStars(t);

        std::filesystem::rename(t / "stars", t.temp / "away");
        t.index(IndexDepth::ColorOnly);
        QCOMPARE(categories::named(t.library, "Stars").members, 0);

        std::filesystem::rename(t.temp / "away", t / "sky");
        t.index();
        QCOMPARE(t.list({.category = "Stars"}),
                 QStringList({"sky/0.png", "sky/1.png", "sky/2.png", "sky/3.png", "sky/4.png"}));
    }

    void learningAgainNeedsNeitherFilesNorThumbnails()
    {
        DrawingLibrary t;
        categories::addSubfolders(t.library, makeExamples(t));
        const categories::Assessment first = categories::learn(t.library, Method::Best);

        std::filesystem::remove_all(t.temp / "examples");
        t.library.storage().write()->run("UPDATE user_example SET thumbnail = x'00'");
        Database(t.library.folder() / "thumbnails.db").run("DELETE FROM thumbnail");

        QCOMPARE(categories::learn(t.library, Method::Best), first);
    }

    void damagedFeaturesAndModelsAreMadeAgain()
    {
        DrawingLibrary t;
        const CategoryId stars = teachStars(t);
        const QStringList before = likely(t, stars);

        t.library.storage().write()->run("UPDATE category_features SET data = x'00'");
        t.library.storage().write()->run("UPDATE category_model SET description = x'00'");

        QVERIFY(!categories::learningState(t.library).isCurrent);
        QCOMPARE(likely(t, stars), before);
    }

    void subfoldersTeachAnEmptyLibrary()
    {
        const DrawingLibrary t;
        const Path examples = makeExamples(t);
        t.temp.write("examples/stars/broken.jpg", bytesOf(std::string_view("no")));
        t.temp.write("examples/stars/notes.txt", bytesOf(std::string_view("no")));
        t.temp.write("examples/empty/notes.txt", bytesOf(std::string_view("no")));
        Library empty(t.temp / "empty");

        const categories::AddReport report = categories::addSubfolders(empty, examples);
        categories::learn(empty, Method::Attention);
        const auto results = categories::scorePictures(empty, std::array{t / "balloons/0.png", t / "missing.png"});

        QCOMPARE(report.photos, 8);
        QCOMPARE(report.problems.size(), 2);
        QVERIFY(report.problems[0].contains("empty") && report.problems[1].contains("broken.jpg"));
        QCOMPARE(results[0].scores.size(), 2U);
        QCOMPARE(results[0].scores[0].category, "balloons");
        QVERIFY(results[1].problem.contains("missing.png"));
    }

    void exampleFollowsItsFileToAnotherSubfolder()
    {
        DrawingLibrary t;
        const Path examples = makeExamples(t);
        categories::addSubfolders(t.library, examples);
        const CategoryId stars = categories::named(t.library, "stars").id;
        categories::decide(t.library, stars, std::array{t.library.photoAt(t / "stars/0.png")->hash}, Decision::Member);

        std::filesystem::rename(examples / "stars/100.png", examples / "balloons/moved.png");
        categories::addSubfolders(t.library, examples);

        QCOMPARE(categories::named(t.library, "stars").members, 4); // Three from the subfolder, and the accepted one.
        QCOMPARE(categories::named(t.library, "balloons").members, 5);
    }

    void examplesLeaveEitherOfTwoSubfoldersWithOneName()
    {
        DrawingLibrary t;
        const Path examples = makeExamples(t);
        t.addDrawing("examples/Stars", t.star, 200);
        const Path leaving = t.addDrawing("examples/Stars", t.star, 201);
        categories::addSubfolders(t.library, examples);

        std::filesystem::remove(leaving);
        categories::addSubfolders(t.library, examples);

        QCOMPARE(categories::named(t.library, "stars").members, 5);
    }

    void renamedSubfolderLeavesNoExamplesUnderItsOldName()
    {
        DrawingLibrary t;
        const Path examples = makeExamples(t);
        categories::addSubfolders(t.library, examples);

        std::filesystem::rename(examples / "stars", examples / "suns");
        categories::addSubfolders(t.library, examples);
        categories::learn(t.library, Method::Attention);

        QCOMPARE(categories::named(t.library, "stars").members, 0);
        const auto scores = categories::scorePictures(t.library, std::array{t / "stars/0.png"}).at(0).scores;
        QCOMPARE(scores.front().category, "suns");
        QCOMPARE(scores.back().category, "stars");
    }

    void whatCannotBeLearnedSaysWhy()
    {
        const DrawingLibrary t;
        Library library(t.temp / "empty");
        const auto learning = [&] { return errorOf([&] { categories::learn(library, Method::Best); }); };

        QVERIFY(learning().contains("no categories"));
        QVERIFY(errorOf([&] { categories::addSubfolders(library, t / "stars"); }).contains("no subfolder"));
        QVERIFY(errorOf([&] {
                    categories::addFiles(library, "a", std::array{t / "gone.jpg"}, Decision::Member);
                }).contains("gone.jpg"));
        QVERIFY(!std::filesystem::exists(t.temp / "empty"));
        categories::addFiles(library, "Stars", t.first("stars", 2), Decision::Member);
        QVERIFY(learning().contains("“Stars” has too few examples"));
        categories::addFiles(library, "Stars", t.first("stars", 5), Decision::Member);
        QVERIFY(learning().contains("too few other photos"));
    }

    void namesAreUniqueAndStayText()
    {
        test::TestLibrary t;
        const QString odd = "'; DROP TABLE <b>%1";
        const CategoryId id = categories::create(t.library, "  Our   team ");
        categories::create(t.library, odd);

        QVERIFY(errorOf([&] { categories::create(t.library, "our TEAM"); }).contains("already"));
        QVERIFY(errorOf([&] { categories::rename(t.library, id, odd); }).contains(odd));
        QVERIFY(errorOf([&] { categories::rename(t.library, id, " "); }).contains("needs a name"));
        categories::rename(t.library, id, "Our Team");
        QCOMPARE(categories::named(t.library, "our team").name, "Our Team");
    }

    void exportListsEveryFileAndNeverReplacesAPhoto()
    {
        DrawingLibrary t;
        std::filesystem::copy_file(t / "stars/0.png", t / "twin.png");
        t.index(IndexDepth::ColorOnly);
        categories::addFiles(t.library, "=a,b", t.first("stars", 1), Decision::Member);
        categories::addFiles(t.library, "=a,b", t.first("balloons", 1), Decision::Rejected);

        QCOMPARE(categories::exportCsv(t.library, t.temp / "all.csv"), 2);

        const SharedBytes file = mapFile(t.temp / "all.csv");
        QVERIFY(std::string(file.view().begin(), file.view().end())
                    .ends_with("\"'=a,b\"," + (t / "twin.png").string() + "\r\n"));
        QVERIFY(errorOf([&] { categories::exportCsv(t.library, t / "twin.png"); }).contains(".csv"));
    }

    void nothingIsKeptOfDeletedCategoriesAndForgottenPhotos()
    {
        DrawingLibrary t;
        categories::addSubfolders(t.library, makeExamples(t));
        QCOMPARE(likely(t, categories::named(t.library, "stars").id).size(), 8);

        t.library.forget(t.photos);
        QCOMPARE(rowsIn(t.library, "category_features"), 8);
        for (const Category& category : categories::list(t.library)) {
            categories::remove(t.library, category.id);
        }

        for (const char* table :
             {"user_decision", "user_example", "category_features", "category_model", "suggestion"}) {
            QCOMPARE(rowsIn(t.library, table), 0);
        }
    }

    void inspectionWorksWithOneCategoryAndNoLearning()
    {
        DrawingLibrary t;
        const CategoryId stars = teachStars(t);
        const QImage picture = test::drawing({t.star, t.balloon}, 50);

        QCOMPARE(categories::attentionOver(t.library, stars, picture).size(), picture.size());
        QCOMPARE(categories::portmanteauMontages(t.library, stars, 2).size(), 2U);
        QCOMPARE(categories::compareMethods(t.library).evaluations.size(), allMethods.size());
        QVERIFY(!categories::learningState(t.library).learned);
    }
};

QTEST_GUILESS_MAIN(CategoriesTest)
#include "CategoriesTest.moc"
