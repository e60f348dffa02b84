#include "core/library/categories/Categories.h"
#include "core/library/safekeeping/Backup.h"
#include "tests/ui/driver/TestWindow.h"

#include <QSignalSpy>
#include <QTest>

using namespace tinct;
using test::TestWindow;
using test::WindowDriver;

class BackupActionsTest : public QObject {
    Q_OBJECT

private slots:
    void menuBacksUpToAFileAndRestoresIt()
    {
        TestWindow t;
        WindowDriver& user = t.open();
        WindowDriver::waitUntil("an automatic backup", [&] { return !storedBackups(t.library.folder()).empty(); });
        const QSignalSpy replaced(&user.session, &LibrarySession::replaced);
        const QString file = toText(t.temp / "saved.tinct");
        user.press("Back up the library…");
        user.answer(file);
        user.waitForText("Backed up the library");
        categories::create(t.library, "Later");

        user.press("Restore a backup…");
        static_cast<void>(user.find("Backups"));
        user.press("Restore from a file…");
        user.answer(file);

        WindowDriver::waitUntil("the restore", [&] { return replaced.size() == 1; });
        Library restored(t.library.folder());
        QCOMPARE(restored.status().photos, 8);
        QVERIFY(categories::list(restored).empty());
    }
};

QTEST_MAIN(BackupActionsTest)
#include "BackupActionsTest.moc"
