#include "core/catalog/Folders.h"
#include "core/catalog/LibraryFiles.h"
#include "core/catalog/Storage.h"
#include "core/catalog/UserTables.h"
#include "core/library/categories/CategoryExamples.h"
#include "core/library/safekeeping/Backup.h"
#include "core/library/safekeeping/Housekeeping.h"
#include "core/library/safekeeping/Restore.h"
#include "core/library/searching/SavedSearches.h"
#include "tests/support/library/Damage.h"
#include "tests/support/library/TestLibrary.h"

#include <QSettings>
#include <QTest>
#include <QUrl>

using namespace tinct;
using namespace tinct::test;
namespace fs = std::filesystem;

class ForgettingTest : public QObject {
    Q_OBJECT

    /// The files below a folder that hold a word anywhere, in UTF-8 or UTF-16.
    static QStringList filesWith(const QString& word, const Path& folder)
    {
        QStringList found;
        for (const auto& [path, hash] : hashesBelow(folder)) {
            if (is_regular_file(path)
                && std::min(offsetOf(bytesOf(word.toUtf8()), path), offsetOf(bytesOf(word), path)) < file_size(path)) {
                found << toText(path.lexically_relative(folder));
            }
        }
        return found;
    }

    /// Indexes the folders "Clinic" and "garden", and has each named in every kind of entry and backup.
    static void leaveTraces(const TestLibrary& t)
    {
        Library library(t.library.folder());
        for (std::uint32_t seed = 0; const Path folder : {"Clinic", "garden"}) {
            const Path photo = t.add(folder / "visit" / ("scan of " + folder.native() + ".jpg"), ++seed);
            for (int i = 0; i < 200; ++i) { // Enough rows for pages to be split.
                fs::create_directories(t / folder / std::to_string(i));
            }
            library.index(std::array{t / folder}, {});
            library.exclude(t / folder / "7");
            categories::addFiles(library, "Mine", std::array{photo}, Decision::Member);
            const Example example = exampleFromFile(library, photo);
            saveSearch(library, QString::number(seed),
                       {.like = {example}, .unlike = {example}, .filter = {t / folder}});
        }
        catalog::exportUserTables(library.folder() / "library.db", catalog::upgradeBackupPath(library.folder(), 2));
        finishUsing(library);
        restoreLibrary(library.folder(), storedBackups(library.folder()).front().file);
    }

    TempFolder m_settings;

private slots:
    void initTestCase()
    {
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, toText(m_settings.path()));
    }

    void noByteOfTheLibraryNamesAForgottenFolder()
    {
        TestLibrary t;
        leaveTraces(t);
        Library window(t.library.folder());
        QCOMPARE(window.status().photos, 2); // While it is open, the log is not deleted.
        QVERIFY(filesWith("Clinic", t.library.folder()).size() >= 4);

        t.library.forget(t / "Clinic");

        QCOMPARE(filesWith("Clinic", t.library.folder()), QStringList());
        QCOMPARE(loadSavedSearch(t.library, "1").like.size(), 1);
        QCOMPARE(loadSavedSearch(t.library, "2").filter.folder, t / "garden");
        QCOMPARE(loadSavedSearch(t.library, "2").like.front().path, t / "garden/visit/scan of garden.jpg");
        t.library.index(std::array{t / "Clinic"}, {});
        QCOMPARE(t.list({.category = "Mine"}).size(), 2);
    }

    void backupsStayRestorable()
    {
        TestLibrary t;
        leaveTraces(t);

        t.library.forget(t / "Clinic");

        const std::vector<StoredBackup> backups = storedBackups(t.library.folder());
        QCOMPARE(backups.size(), 3);
        for (const StoredBackup& backup : backups) {
            const TempFolder elsewhere;
            restoreLibrary(elsewhere.path(), backup.file);
            Library restored(elsewhere.path());
            QCOMPARE(catalog::folders(*restored.storage().read()), std::vector{t / "garden"});
            QCOMPARE(restored.storage().read()->value<int>("SELECT count(*) FROM user_decision"), 2);
            QCOMPARE(savedSearchNames(restored).size(), 2);
        }
    }

    void formerPlacesAreErasedToo()
    {
        TestLibrary t;
        leaveTraces(t);
        fs::rename(t / "Clinic", t / "elsewhere");
        t.library.relocate(t / "Clinic", t / "elsewhere");

        t.library.forget(t / "elsewhere");

        QCOMPARE(filesWith("Clinic", t.library.folder()), QStringList());
        QCOMPARE(filesWith("elsewhere", t.library.folder()), QStringList());
    }

    void pathsThatAnotherFolderCoversStay()
    {
        TestLibrary t;
        leaveTraces(t);
        t.index();

        t.library.forget(t.photos);

        QCOMPARE(loadSavedSearch(t.library, "1").filter.folder, t / "Clinic");
        QCOMPARE(storedBackups(t.library.folder()).back().folders, 2);
    }

    void damagedBackupsLoseTheFoldersPath()
    {
        TestLibrary t;
        leaveTraces(t);
        for (const StoredBackup& backup : storedBackups(t.library.folder())) {
            overwrite(backup.file, 0, Bytes(100));
        }

        t.library.forget(t / "Clinic");

        QCOMPARE(filesWith(toText(t / "Clinic"), t.library.folder()), QStringList());
        QCOMPARE(storedBackups(t.library.folder()).size(), 3);
    }

    void nextScanFinishesWhatWasInterrupted()
    {
        TestLibrary t;
        leaveTraces(t);
        t.library.storage().change([&](Database& database) { catalog::removeFolder(database, t / "Clinic"); });

        t.library.rescan({}, {});

        QCOMPARE(filesWith("Clinic", t.library.folder()), QStringList());
    }

    void fileDialogsForgetTheFolder()
    {
        TestLibrary t;
        leaveTraces(t);
        const auto url = [&](const Path& name) { return QUrl::fromLocalFile(toText(t / name)).toString(); };
        QSettings settings(QSettings::UserScope, "QtProject");
        settings.setValue("FileDialog/history", QStringList{url("Clinic/visit"), url("garden")});
        settings.setValue("FileDialog/lastVisited", url("Clinic"));
        settings.sync();

        t.library.forget(t / "Clinic");

        QCOMPARE(filesWith("Clinic", m_settings.path()), QStringList());
        QCOMPARE(filesWith("garden", m_settings.path()).size(), 1);
    }
};

QTEST_GUILESS_MAIN(ForgettingTest)
#include "ForgettingTest.moc"
