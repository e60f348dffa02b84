#include "core/catalog/LibraryFiles.h"

#include "core/base/Files.h"
#include "core/catalog/Schema.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>

namespace tinct::catalog {
namespace {

constexpr std::chrono::milliseconds checkpointPatience(250); ///< Enough for the indexer to finish a commit.

const std::string draftPrefix = std::string(partialFilePrefix) + "draft-";
constexpr auto draftLockName = "draft.lock";

} // namespace

void checkLibraryFolder(const Path& folder)
{
    if (folder.empty()) {
        throw Error(QObject::tr("The library's path is empty. Give the folder that holds the library."));
    }
    if (::access((folder / "").c_str(), F_OK) != 0 && errno == ENOTDIR) {
        throw Error(QObject::tr("%1 is not a folder, so it cannot hold a library. Give the library's folder, or a new "
                                "one.")
                        .arg(toText(folder)));
    }
}

Path upgradeBackupPath(const Path& folder, int version)
{
    return folder / ("backup-v" + std::to_string(version) + ".db");
}

std::vector<Path> upgradeBackups(const Path& folder)
{
    std::vector<Path> found;
    for (int version = 1; version < latestVersion(); ++version) {
        if (std::error_code ignored; exists(upgradeBackupPath(folder, version), ignored)) {
            found.push_back(upgradeBackupPath(folder, version));
        }
    }
    return found;
}

std::array<Path, 3> filesOfDatabase(const Path& database)
{
    return {database, database.native() + "-wal", database.native() + "-shm"};
}

void moveDatabase(const Path& from, const Path& to)
{
    const auto sources = filesOfDatabase(from);
    const auto targets = filesOfDatabase(to);
    // A log that stayed would be played back into the database that arrives.
    for (const Path& log : std::span(targets).subspan(1)) {
        if (::unlink(log.c_str()) != 0 && errno != ENOENT) {
            throw FileError(log, errno);
        }
    }
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (::rename(sources[i].c_str(), targets[i].c_str()) != 0 && errno != ENOENT) {
            throw FileError(targets[i], errno);
        }
    }
    syncToDisk(to.parent_path());
}

void syncToDisk(const Path& path)
{
    // Some file systems cannot sync a folder, and say so with EINVAL.
    if (const FileDescriptor file(path, O_RDONLY); ::fsync(file.get()) != 0 && errno != EINVAL) {
        throw FileError(path, errno);
    }
}

void checkpointLibrary(const Path& folder)
{
    for (const char* name : {catalogName, thumbnailsName}) {
        std::error_code absent;
        if (file_size(filesOfDatabase(folder / name)[1], absent) == 0 || absent) {
            continue;
        }
        try {
            const FileDescriptor turn = waitForTurnToOpen(folder);
            Database database(folder / name, Database::Mode::Existing);
            database.run("PRAGMA schema_version"); // A connection knows of the log only once it has read something.
            database.checkpoint(checkpointPatience);
        } catch (const Error&) { // The log is as safe as the database, and the next to open them takes it up.
        }
    }
}

std::vector<Path> entriesStartingWith(const Path& folder, std::string_view prefix)
{
    std::vector<Path> found;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        if (entry->path().filename().native().starts_with(prefix)) {
            found.push_back(entry->path());
        }
    }
    std::ranges::sort(found);
    return found;
}

DraftFolder::DraftFolder(const Path& parent)
{
    removeAbandoned(parent);
    std::string name = parent / (draftPrefix + "XXXXXX");
    if (::mkdtemp(name.data()) == nullptr) {
        throw FileError(parent, errno);
    }
    m_path = name;
    m_lock = FileDescriptor(::open((m_path / draftLockName).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
    ::flock(m_lock.get(), LOCK_EX);
}

DraftFolder::~DraftFolder()
{
    std::error_code ignored;
    remove_all(m_path, ignored);
}

void DraftFolder::removeAbandoned(const Path& parent)
{
    for (const Path& draft : entriesStartingWith(parent, draftPrefix)) {
        const FileDescriptor lock(::open((draft / draftLockName).c_str(), O_RDWR | O_CLOEXEC));
        if (std::error_code ignored; ::flock(lock.get(), LOCK_EX | LOCK_NB) == 0) {
            remove_all(draft, ignored);
        }
    }
}

} // namespace tinct::catalog
