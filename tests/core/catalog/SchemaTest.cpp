#include "core/catalog/Schema.h"
#include "core/catalog/Folders.h"
#include "tests/support/TempFolder.h"
#include "tests/support/library/ReadOnlyFolder.h"

#include <QTest>

using namespace tinct;
using catalog::Migration;

class SchemaTest : public QObject {
    Q_OBJECT

    /// Today's migrations, and one more after them.
    static std::vector<Migration> withNextStep(const char* sql)
    {
        std::vector<Migration> steps(catalog::migrations().begin(), catalog::migrations().end());
        steps.push_back({std::ranges::max(steps, {}, &Migration::version).version + 1, sql});
        return steps;
    }

private slots:
    void migrationKeepsDataAndBacksUpWhatUsersEntered()
    {
        const test::TempFolder temp;
        Database database(temp / "library.db");
        catalog::prepareSchema(database);
        catalog::addFolder(database, "/photos");
        const int version = database.value<int>("PRAGMA user_version").value();

        catalog::prepareSchema(database, withNextStep("ALTER TABLE user_folder ADD COLUMN note TEXT"));

        QCOMPARE(database.value<int>("PRAGMA user_version"), version + 1);
        QCOMPARE(database.column<Path>("SELECT path FROM user_folder WHERE note IS NULL"),
                 std::vector<Path>{"/photos"});
        Database backup(temp / ("backup-v" + std::to_string(version) + ".db"));
        QCOMPARE(catalog::folders(backup), std::vector<Path>{"/photos"});
        QCOMPARE(backup.value<int>("SELECT count(*) FROM sqlite_schema WHERE name = 'content'"), 0);
    }

    void failedMigrationChangesNothing()
    {
        const test::TempFolder temp;
        Database database(temp / "library.db");
        catalog::prepareSchema(database);
        catalog::addFolder(database, "/photos");

        QVERIFY_THROWS_EXCEPTION(Error,
                                 catalog::prepareSchema(database, withNextStep("DELETE FROM user_folder; nonsense")));

        catalog::prepareSchema(database);
        QCOMPARE(catalog::folders(database).size(), 1);
    }

    void readOnlyOlderCatalogReadsLikeAMigratedOne()
    {
        const test::TempFolder temp;
        {
            Database database(temp / "library.db");
            catalog::prepareSchema(database);
            catalog::addFolder(database, "/photos");
        }
        const test::ReadOnlyFolder readOnly(temp.path());
        Database database(temp / "library.db");

        catalog::prepareSchema(database, withNextStep(R"(
            ALTER TABLE user_folder ADD COLUMN stars INTEGER NOT NULL DEFAULT 3;
            ALTER TABLE user_folder ADD COLUMN note TEXT;
            CREATE TABLE user_album (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT DEFAULT 'New');
            CREATE VIEW starred AS SELECT path FROM user_folder WHERE stars = 3 AND note IS NULL)"));

        QVERIFY(database.isReadOnly());
        QCOMPARE(database.column<Path>("SELECT path FROM starred"), std::vector<Path>{"/photos"});
        QCOMPARE(database.value<int>("SELECT count(name) FROM user_album"), 0);
    }

    void directoriesWithinAFolderLeaveOutItsNamesakes()
    {
        Database database({});
        catalog::prepareSchema(database);
        for (const char* path : {"/a", "/a b", "/a-", "/a/b", "/a/\xFF", "/a0", "/a%"}) {
            catalog::saveDirectory(database, {path});
        }

        QCOMPARE(catalog::directoriesWithin(database, "/a").size(), 3);
        QCOMPARE(catalog::directoriesWithin(database, "/").size(), 7);
    }

    void pathsCanMoveIntoOrOutOfThemselves()
    {
        Database database({});
        catalog::prepareSchema(database);
        catalog::addFolder(database, "/a");
        catalog::addFolder(database, "/a/a");

        catalog::movePaths(database, "/a", "/a/a");
        QCOMPARE(catalog::folders(database), (std::vector<Path>{"/a/a", "/a/a/a"}));
        catalog::movePaths(database, "/a/a", "/a");
        QCOMPARE(catalog::folders(database), (std::vector<Path>{"/a", "/a/a"}));
    }
};

QTEST_GUILESS_MAIN(SchemaTest)
#include "SchemaTest.moc"
