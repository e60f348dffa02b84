#include "core/catalog/Folders.h"
#include "core/catalog/Schema.h"
#include "tests/support/TempFolder.h"

#include <QTest>

#include <sys/syscall.h>
#include <unistd.h>

using namespace tinct;

namespace {

int logSyncs = 0;

int syncAndCount(int descriptor)
{
    logSyncs += std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(descriptor)).native().ends_with("-wal");
    return static_cast<int>(::syscall(SYS_fsync, descriptor));
}

} // namespace

// These two take the place of the C library's, so that the test sees what SQLite asks of the system.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" [[gnu::visibility("default")]] int fsync(int descriptor)
{
    return syncAndCount(descriptor);
}

extern "C" [[gnu::visibility("default")]] int fdatasync(int descriptor)
{
    return syncAndCount(descriptor);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

class DatabaseTest : public QObject {
    Q_OBJECT

private slots:
    void onlyWhatUsersEnteredIsSyncedAtItsCommit()
    {
        const test::TempFolder temp;
        Database database(temp / "library.db");
        catalog::prepareSchema(database);
        logSyncs = 0;

        catalog::saveDirectory(database, {"/photos"});
        database.run("DELETE FROM user_folder WHERE path = 'none'");
        QCOMPARE(logSyncs, 0);

        catalog::addFolder(database, "/photos");
        QCOMPARE(logSyncs, 1);

        Transaction transaction(database);
        catalog::addFolder(database, "/more");
        catalog::addFolder(database, "/others");
        QCOMPARE(logSyncs, 1);
        transaction.commit();
        QCOMPARE(logSyncs, 2);
    }
};

QTEST_GUILESS_MAIN(DatabaseTest)
#include "DatabaseTest.moc"
