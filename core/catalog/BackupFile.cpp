#include "core/catalog/BackupFile.h"

#include "core/catalog/LibraryFiles.h"
#include "core/catalog/Schema.h"

#include <QtEndian>

#include <fcntl.h>
#include <unistd.h>

namespace tinct::catalog {
namespace {

constexpr std::int32_t backupApplicationId = 0x54'4E'43'42; // "TNCB"
constexpr std::size_t applicationIdOffset = 68;             ///< In SQLite's file header.
constexpr std::size_t chunkSize = 1U << 16U;

/// Each chunk is hashed together with the hash of those before it. Nothing if the file cannot be read that far.
std::optional<ContentHash> hashOfStart(Database& file, std::uint64_t size, const Job& job)
{
    ContentHash hash;
    Bytes chunk;
    for (std::uint64_t offset = 0; offset < size; offset += chunkSize) {
        job.report(QObject::tr("Checking the backup"), offset >> 20U, size >> 20U);
        chunk.resize(std::min<std::uint64_t>(chunkSize, size - offset));
        if (!file.readFile(offset, chunk)) {
            return std::nullopt;
        }
        hash = hashOf(bytesOf(std::array{hash, hashOf(chunk)}));
    }
    return hash;
}

void appendHash(const Path& path, const Job& job)
{
    Database database(path, Database::Mode::ReadOnly);
    const std::optional<ContentHash> hash = hashOfStart(database, file_size(path), job);
    const FileDescriptor file(path, O_WRONLY | O_APPEND);
    if (!hash || ::write(file.get(), &*hash, sizeof *hash) != sizeof *hash) {
        throw FileError(path, hash ? ENOSPC : EIO);
    }
}

} // namespace

void writeBackupFile(const Path& file, const std::function<void(const Path& draft)>& fill, const Job& job)
{
    const DraftFolder folder(file.parent_path());
    const Path draft = folder.path() / "backup";
    fill(draft);
    Database(draft).runScript("PRAGMA journal_mode = DELETE; PRAGMA application_id = "
                              + std::to_string(backupApplicationId));
    appendHash(draft, job);
    syncToDisk(draft);
    if (::rename(draft.c_str(), file.c_str()) != 0) {
        throw FileError(file, errno);
    }
    syncToDisk(file.parent_path());
}

bool isBackupFile(Database& file)
{
    std::array<std::uint8_t, sizeof backupApplicationId> id{};
    return file.readFile(applicationIdOffset, id) && qFromBigEndian<std::int32_t>(id.data()) == backupApplicationId;
}

std::optional<ContentHash> verifiedHash(Database& file, const Job& job)
{
    std::error_code error;
    const std::uint64_t size = file_size(file.path(), error);
    Bytes stored(sizeof(ContentHash));
    if (error || size <= stored.size() || !file.readFile(size - stored.size(), stored)) {
        return std::nullopt;
    }
    const std::optional<ContentHash> hash = hashOfStart(file, size - stored.size(), job);
    return hash == ByteReader(stored, "The backup").get<ContentHash>() ? hash : std::nullopt;
}

void copyDatabase(Database& source, const Path& target, const Job& job)
{
    job.report(QObject::tr("Copying the library"), 0, 0);
    static_cast<void>(FileDescriptor(target, O_WRONLY | O_CREAT | O_EXCL));
    const std::stop_callback interrupt(job.stop, [&] { source.interrupt(); });
    try {
        source.run("VACUUM INTO CAST(? AS TEXT)", target);
    } catch (const DamagedDatabase&) {
        throw;
    } catch (const Error&) { // Its message would blame the disk of the source.
        throw Error(QObject::tr("The disk is full or failing."));
    }
}

bool holdsCatalog(Database& database)
{
    return database.value<int>("SELECT 1 FROM sqlite_schema WHERE name = 'content'").has_value();
}

void copyAsCatalog(Database& source, const Path& target, const Job& job)
{
    copyDatabase(source, target, job);
    Database copy(target);
    copy.runScript("PRAGMA secure_delete = OFF; DROP TABLE IF EXISTS thumbnail; DELETE FROM segment; "
                   "PRAGMA incremental_vacuum; PRAGMA application_id = "
                   + std::to_string(applicationId));
    prepareSchema(copy);
}

} // namespace tinct::catalog
