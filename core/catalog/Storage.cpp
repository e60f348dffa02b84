#include "core/catalog/Storage.h"

#include "core/base/FileDescriptor.h"
#include "core/base/Files.h"
#include "core/catalog/LibraryFiles.h"
#include "core/catalog/Schema.h"

#include <sys/stat.h>

namespace tinct {
namespace {

/// These two stand in for the catalog's inode number.
constexpr std::uint64_t notStarted = 0;
constexpr std::uint64_t lost = std::numeric_limits<std::uint64_t>::max();

std::unique_ptr<Database> openCatalog(const Path& path)
{
    auto database = std::make_unique<Database>(path);
    catalog::prepareSchema(*database);
    return database;
}

/// Thumbnails come only after a catalog, so they prove that there has been one.
bool hasThumbnails(const Path& folder)
{
    std::error_code ignored;
    return exists(folder / catalog::thumbnailsName, ignored);
}

std::uint64_t catalogInode(const Path& folder)
{
    struct stat status = {};
    if (::stat((folder / catalog::catalogName).c_str(), &status) == 0) {
        return status.st_ino;
    }
    if (errno != ENOENT) {
        const int error = errno;
        catalog::checkLibraryFolder(folder);
        throw FileError(folder, error);
    }
    return hasThumbnails(folder) ? lost : notStarted;
}

/// The same, but it is not fooled by the moment in which a restore swaps the files.
std::uint64_t settledCatalogInode(const Path& folder)
{
    const std::uint64_t inode = catalogInode(folder);
    if (std::error_code ignored; (inode != notStarted && inode != lost) || !exists(folder, ignored)) {
        return inode;
    }
    const FileDescriptor turn = catalog::waitForTurnToOpen(folder);
    return catalogInode(folder);
}

} // namespace

Storage::Storage(const Path& folder)
    : m_folder(resolved(folder))
    , m_thumbnails(*this)
{
}

bool Storage::exists() const
{
    // Another thread may create the catalog just after this one has found none.
    const bool wasStarted = m_catalogInode != notStarted;
    const std::uint64_t inode = settledCatalogInode(m_folder);
    if (inode == notStarted && !wasStarted) {
        return false;
    }
    stayWith(inode);
    return true;
}

bool Storage::isReplaced() const
{
    try {
        return m_catalogInode != notStarted && settledCatalogInode(m_folder) != m_catalogInode;
    } catch (const Error&) {
        return false;
    }
}

Storage::Connection Storage::read()
{
    return exists() ? connect() : m_standIns.borrow([] { return openCatalog({}); });
}

Storage::Connection Storage::write()
{
    static_cast<void>(exists());
    Connection database = connect();
    m_hasWritten = true;
    return database;
}

void Storage::change(const std::function<void(Database&)>& change)
{
    const Connection database = write();
    Transaction transaction(*database);
    change(*database);
    database->run("UPDATE state SET revision = revision + 1");
    transaction.commit();
    static_cast<void>(exists()); // A change that went into a catalog which was just replaced must not be confirmed.
}

std::int64_t Storage::revision()
{
    return catalog::revision(*read());
}

bool Storage::isIntact(Database& database, ContentId content, catalog::Checksum catalog::Checksums::* part,
                       ByteView bytes)
{
    const std::optional<catalog::Checksums> checksums = catalog::checksumsOf(database, content);
    if (!checksums || catalog::matches(bytes, *checksums.*part)) {
        return true;
    }
    if (!checksums->isKnownDamaged) {
        noteDamage(content);
    }
    return false;
}

void Storage::noteDamage(ContentId content)
{
    const std::scoped_lock lock(m_damageMutex);
    m_notedDamage.insert(content);
}

bool Storage::hasNotedDamage()
{
    const std::scoped_lock lock(m_damageMutex);
    return !m_notedDamage.empty();
}

std::set<ContentId> Storage::takeNotedDamage()
{
    const std::scoped_lock lock(m_damageMutex);
    return std::exchange(m_notedDamage, {});
}

Storage::Connection Storage::connect()
{
    return m_connections.borrow([this] {
        createPrivateFolder(m_folder);
        const FileDescriptor turn = catalog::waitForTurnToOpen(m_folder);
        // SQLite would take a file that has lost all its bytes for a new one.
        if (std::error_code absent;
            file_size(m_folder / catalog::catalogName, absent) == 0 && hasThumbnails(m_folder)) {
            throw DamagedDatabase(m_folder);
        }
        auto database = openCatalog(m_folder / catalog::catalogName);
        stayWith(catalogInode(m_folder));
        database->setUserChangeListener([this] { m_hasUserChanges = true; });
        return database;
    });
}

void Storage::stayWith(std::uint64_t inode) const
{
    std::uint64_t first = notStarted;
    const bool isSame = m_catalogInode.compare_exchange_strong(first, inode) || first == inode;
    if (inode == lost) {
        throw Error(
            QObject::tr("The library in %1 has lost its file library.db. Restore a backup, from the menu or with "
                        "`tinct-cli restore`, or move the folder away to start a new library.")
                .arg(toText(m_folder)));
    }
    if (!isSame) {
        throw Error(QObject::tr("The library in %1 was restored or removed in the meantime. Please try again.")
                        .arg(toText(m_folder)));
    }
}

std::int64_t catalog::revision(Database& database)
{
    return database.value<std::int64_t>("SELECT revision FROM state").value_or(0);
}

} // namespace tinct
