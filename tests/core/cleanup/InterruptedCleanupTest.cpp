#include "core/base/Files.h"
#include "core/library/cleanup/Choices.h"
#include "core/library/cleanup/Policy.h"
#include "core/library/cleanup/Undo.h"
#include "tests/support/OwnTrash.h"
#include "tests/support/Scenes.h"
#include "tests/support/library/Groups.h"

#include <QTest>

#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <random>

using namespace tinct;
using namespace tinct::test;
namespace fs = std::filesystem;

namespace {

/// In a child process, the instants that are left until it is killed. There is one before and one after each call
/// below.
std::atomic<int> instantsLeft = -1;

template <typename Call>
auto betweenInstants(Call call)
{
    const auto pass = [] {
        if (instantsLeft >= 0 && instantsLeft-- == 0) {
            std::raise(SIGKILL);
        }
    };
    pass();
    const auto result = call();
    pass();
    return result;
}

} // namespace

extern "C" {
decltype(renameat2) __real_renameat2;
decltype(unlink) __real_unlink;
decltype(write) __real_write;

int __wrap_renameat2(int fromFolder, const char* from, int toFolder, const char* to, unsigned flags)
{
    return betweenInstants([&] { return __real_renameat2(fromFolder, from, toFolder, to, flags); });
}

int __wrap_unlink(const char* path)
{
    return betweenInstants([&] { return __real_unlink(path); });
}

ssize_t __wrap_write(int file, const void* bytes, size_t count)
{
    return betweenInstants([&] { return __real_write(file, bytes, count); });
}
}

namespace {

using Files = std::map<Path, ContentHash>;

/// Random folders on one disk or two, with random twins, links, sidecars and rules.
class Archive {
public:
    explicit Archive(std::uint32_t seed)
        : m_random(seed)
    {
        const std::array names{"Trip", "Family", "Backup", "Downloads", "Cache", "A.photoslibrary"};
        for (int file = 0; file < 16; ++file) {
            Path folder = m_roots[draw(4) == 0 ? m_roots.size() - 1 : 0];
            for (std::size_t depth = draw(3); depth > 0; --depth) {
                folder /= names[draw(names.size())];
            }
            add(folder / (std::to_string(draw(5)) + ".png"));
        }
        Library library(libraryFolder());
        library.index(m_roots, {IndexDepth::ColorOnly});
        for (const DirectorySummary& directory : library.directories()) {
            if (const std::size_t kind = draw(12); kind < 2) {
                addCleanupRule(library, {directory.path, static_cast<CleanupRule::Kind>(kind)});
            }
        }
    }

    [[nodiscard]] Path libraryFolder() const { return m_temp / "library"; }

    [[nodiscard]] std::size_t draw(std::size_t count) { return m_random() % count; }

    /// All that can be read, under each of its names. The trashes are elsewhere.
    [[nodiscard]] Files files() const
    {
        Files found;
        for (const Path& file : filesBelow(m_roots)) {
            found[file] = hashOfFile(file);
        }
        return found;
    }

    /// What is marked after a user has marked and chosen at random.
    [[nodiscard]] std::vector<Removal> removals()
    {
        Library library(libraryFolder());
        std::vector<PhotoGroup> groups = duplicateGroups(library);
        for (PhotoGroup& group : groups) {
            for (std::size_t step = draw(6); step > 0; --step) {
                const std::size_t member = draw(group.members.size());
                if (draw(4) == 0) {
                    setKeeper(group, member);
                } else if (member != group.keeper) {
                    setMarked(group, member, draw(4) > 0);
                }
            }
        }
        return removalsIn(groups);
    }

    /// Returns whether the work was killed before it ended.
    bool runUntil(int instant, const std::function<void(Library&)>& work) const
    {
        const pid_t child = ::fork();
        if (child == 0) {
            instantsLeft = instant;
            Library library(libraryFolder());
            work(library);
            ::_exit(0);
        }
        int status = 0;
        ::waitpid(child, &status, 0);
        return WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
    }

private:
    void add(const Path& path)
    {
        if (exists(symlink_status(path))) {
            return;
        }
        fs::create_directories(path.parent_path());
        if (!m_photos.empty() && draw(8) == 0) {
            fs::create_symlink(m_photos[draw(m_photos.size())], path);
        } else {
            m_photos.push_back(m_temp.save(path, scene(draw(3), {48, 36})));
        }
        if (draw(5) == 0) {
            m_temp.write(path.native() + ".xmp", bytesOf(path.native()));
        }
    }

    /// Shared memory stands in for a second disk, where the system has it.
    [[nodiscard]] std::vector<Path> roots() const
    {
        std::vector<Path> all{m_temp / "photos"};
        if (m_memory.isValid()) {
            all.push_back(toPath(m_memory.path()));
        }
        fs::create_directory(all.front());
        return all;
    }

    std::mt19937 m_random;
    TempFolder m_temp;
    QTemporaryDir m_memory{"/dev/shm/tinct-XXXXXX"};
    std::vector<Path> m_roots = roots();
    std::vector<Path> m_photos;
};

std::set<ContentHash> photosIn(const Files& files)
{
    std::set<ContentHash> photos;
    for (const auto& [path, hash] : files) {
        if (path.extension() == ".png") {
            photos.insert(hash);
        }
    }
    return photos;
}

} // namespace

class InterruptedCleanupTest : public QObject {
    Q_OBJECT

private slots:
    void everyPhotoRemainsAndUndoRestoresAllWheneverItIsKilled()
    {
        constexpr std::uint32_t archives = 40;
        int killedCleanups = 0;
        int killedUndos = 0;
        for (std::uint32_t seed = 0; seed < archives; ++seed) {
            const OwnTrash trash;
            Archive archive(seed);
            const Files before = archive.files();
            const std::vector<Removal> removals = archive.removals();
            const auto anyInstant = [&] { return static_cast<int>(archive.draw(5 * removals.size() + 1)); };

            killedCleanups +=
                archive.runUntil(anyInstant(), [&](Library& library) { trashDuplicates(library, removals); });
            QVERIFY2(photosIn(archive.files()) == photosIn(before), qPrintable(QString::number(seed)));

            killedUndos += archive.runUntil(anyInstant() / 2, [](Library& library) { undoTrashing(library); });
            Library library(archive.libraryFolder());
            QVERIFY(undoTrashing(library).left.empty());

            QVERIFY2(archive.files() == before, qPrintable(QString::number(seed)));
            QCOMPARE(countUndoable(library), 0U);
            QVERIFY(!exists(trash.path()) || filesBelow(std::array{trash.path()}).empty());
        }
        QVERIFY(killedCleanups >= 15 && killedUndos >= 10);
    }
};

QTEST_GUILESS_MAIN(InterruptedCleanupTest)
#include "InterruptedCleanupTest.moc"
