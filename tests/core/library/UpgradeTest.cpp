#include "core/library/categories/CategoryExamples.h"
#include "core/library/searching/SavedSearches.h"
#include "tests/support/Scenes.h"
#include "tests/support/library/Groups.h"
#include "tests/support/library/OlderSchema.h"
#include "tests/support/library/ReadOnlyFolder.h"

#include <QTest>

using namespace tinct;
namespace fs = std::filesystem;

class UpgradeTest : public QObject {
    Q_OBJECT

    static int latest() { return std::ranges::max(catalog::migrations(), {}, &catalog::Migration::version).version; }

    /// Copies a library into the tables and columns of an older schema. Its segments are of a kind that is gone.
    static void copyAsOf(int version, const Path& from, const Path& to)
    {
        fs::create_directory(to);
        fs::copy(from / "segments", to / "segments");
        Database(from / "thumbnails.db").run("VACUUM INTO CAST(? AS TEXT)", to / "thumbnails.db");

        Database database(to / "library.db");
        test::prepareSchemaAsOf(version, database);
        database.run("PRAGMA foreign_keys = OFF");
        database.run("ATTACH CAST(? AS TEXT) AS new", from / "library.db");
        // Files come first, so that their triggers find no directory in which to count them a second time.
        for (const auto& table : database.column<QString>(
                 "SELECT name FROM main.sqlite_schema WHERE type = 'table' ORDER BY name <> 'file'")) {
            const QString columns = database
                                        .value<QString>(R"(
                SELECT group_concat(name) FROM pragma_table_info(?1, 'main')
                WHERE name IN (SELECT name FROM pragma_table_info(?1, 'new')))",
                                                        table)
                                        .value();
            database.runScript(QStringLiteral("DELETE FROM main.%1; INSERT INTO main.%1 (%2) SELECT %2 FROM new.%1")
                                   .arg(table, columns)
                                   .toStdString());
        }
        database.run("UPDATE main.segment SET kind = 'former ' || kind");
    }

    static QStringList appearance(Library& library)
    {
        const IndexReport report = library.rescan({}, {}); // It may decode photos again, but finds none changed.
        scanForDuplicates(library);
        return QStringList{QString::number(library.status().photos),
                           QString::number(library.list({.category = "Trips"}, PhotoOrder::Name).size()),
                           "unchanged " + QString::number(report.unchanged)}
             + test::summary(search(library, loadSavedSearch(library, "Beach")))
             + test::summary(duplicateGroups(library));
    }

private slots:
    void libraryOfEachOlderSchemaOpensWhole()
    {
        test::TestLibrary t;
        t.addMany("", 3);
        t.temp.save(t / "small.jpg", test::scene(1, {240, 180}).scaledToWidth(200, Qt::SmoothTransformation));
        t.index();
        categories::addFiles(t.library, "Trips", std::array{t / "2.jpg"}, Decision::Member);
        saveSearch(t.library, "Beach", {.like = {exampleFromFile(t.library, t / "1.jpg")}});
        const QStringList before = appearance(t.library);
        QCOMPARE(before.first(3), (QStringList{"4", "1", "unchanged 4"}));
        QCOMPARE(before.last(), "1.jpg, small.jpg copy");

        QVERIFY(latest() > 1);
        for (int version = 1; version < latest(); ++version) {
            const Path folder = t.temp / ("version " + std::to_string(version));
            copyAsOf(version, t.library.folder(), folder);

            Library upgraded(folder);

            QCOMPARE(appearance(upgraded), before);
            QVERIFY(exists(folder / ("backup-v" + std::to_string(version) + ".db")));
        }
    }

    void readOnlyLibraryOfEachOlderSchemaIsSearchedAsItIs()
    {
        test::TestLibrary t;
        t.addMany("", 3);
        t.index();
        const Query query{.like = {exampleFromFile(t.library, t / "1.jpg")}};

        for (int version = 1; version < latest(); ++version) {
            const Path folder = t.temp / ("version " + std::to_string(version));
            copyAsOf(version, t.library.folder(), folder);
            const test::ReadOnlyFolder readOnly(folder);

            Library old(folder);

            QCOMPARE(old.status().photos, 3);
            QCOMPARE(test::summary(search(old, query)), test::summary(search(t.library, query)));
            QVERIFY(test::errorOf([&] { old.rescan({}, {}); }).contains("read-only"));
        }
    }
};

QTEST_GUILESS_MAIN(UpgradeTest)
#include "UpgradeTest.moc"
