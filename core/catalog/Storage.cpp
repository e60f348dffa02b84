#include "core/catalog/Storage.h"

#include "core/base/FileDescriptor.h"
#include "core/base/Files.h"
#include "core/catalog/Schema.h"

namespace tinct {
namespace {

constexpr auto catalogName = "library.db";
constexpr auto thumbnailsName = "thumbnails.db";

std::unique_ptr<Database> openCatalog(const Path& path)
{
    auto database = std::make_unique<Database>(path);
    catalog::prepareSchema(*database);
    return database;
}

} // namespace

Storage::Storage(const Path& folder)
    : m_folder(resolved(folder))
    , m_thumbnails(m_folder / thumbnailsName)
{
}

bool Storage::exists() const
{
    std::error_code error;
    const bool found = std::filesystem::exists(m_folder / catalogName, error);
    if (error) {
        throw FileError(m_folder, error.value());
    }
    return found;
}

Storage::Connection Storage::read()
{
    return exists() ? write() : m_standIns.borrow([] { return openCatalog({}); });
}

Storage::Connection Storage::write()
{
    return m_connections.borrow([this] {
        createPrivateFolder(m_folder);
        const FileDescriptor turn = catalog::waitForTurnToOpen(m_folder);
        // SQLite would take a file that has lost all its bytes for a new one. Thumbnails come only after a catalog.
        if (std::error_code absent; std::filesystem::file_size(m_folder / catalogName, absent) == 0
                                    && std::filesystem::exists(m_folder / thumbnailsName, absent)) {
            throw DamagedDatabase(m_folder);
        }
        return openCatalog(m_folder / catalogName);
    });
}

void Storage::change(const std::function<void(Database&)>& change)
{
    const Connection database = write();
    Transaction transaction(*database);
    change(*database);
    database->run("UPDATE state SET revision = revision + 1");
    transaction.commit();
}

std::int64_t Storage::revision()
{
    return catalog::revision(*read());
}

std::int64_t catalog::revision(Database& database)
{
    return database.value<std::int64_t>("SELECT revision FROM state").value_or(0);
}

} // namespace tinct
