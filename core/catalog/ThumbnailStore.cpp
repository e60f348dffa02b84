#include "core/catalog/ThumbnailStore.h"

#include "core/catalog/Schema.h"

namespace tinct {
namespace {

void prepare(Database& database)
{
    catalog::configure(database, 4096);
    database.runScript("PRAGMA secure_delete = ON; CREATE TABLE IF NOT EXISTS thumbnail (content_id INTEGER PRIMARY "
                       "KEY, data BLOB NOT NULL)");
}

void startOver(Database& database)
{
    database.reset();
    prepare(database);
}

} // namespace

ThumbnailStore::ThumbnailStore(Path path)
    : m_path(std::move(path))
{
}

Bytes ThumbnailStore::get(ContentId content)
{
    Bytes bytes;
    use([&](Database& database) {
        bytes = database.value<Bytes>("SELECT data FROM thumbnail WHERE content_id = ?", content).value_or(Bytes());
    });
    return bytes;
}

void ThumbnailStore::put(std::span<const std::pair<ContentId, ByteView>> thumbnails)
{
    use([&](Database& database) {
        Transaction transaction(database);
        for (const auto& [content, bytes] : thumbnails) {
            database.run("INSERT OR REPLACE INTO thumbnail VALUES (?, ?)", content, bytes);
        }
        transaction.commit();
    });
}

void ThumbnailStore::remove(std::span<const ContentId> contents)
{
    use([&](Database& database) {
        Transaction transaction(database);
        for (const ContentId content : contents) {
            database.run("DELETE FROM thumbnail WHERE content_id = ?", content);
        }
        database.run("PRAGMA incremental_vacuum");
        transaction.commit();
        database.run("PRAGMA wal_checkpoint(TRUNCATE)");
    });
}

void ThumbnailStore::removeAfter(ContentId last)
{
    std::vector<ContentId> strays;
    use([&](Database& database) {
        strays = database.column<ContentId>("SELECT content_id FROM thumbnail WHERE content_id > ?", last);
    });
    if (!strays.empty()) {
        remove(strays);
    }
}

std::pair<ContentId, ContentId> ThumbnailStore::idRange()
{
    std::pair<ContentId, ContentId> range;
    use([&](Database& database) {
        range = {database.value<ContentId>("SELECT min(content_id) FROM thumbnail").value_or(ContentId()),
                 database.value<ContentId>("SELECT max(content_id) FROM thumbnail").value_or(ContentId())};
    });
    return range;
}

void ThumbnailStore::use(const std::function<void(Database&)>& work)
{
    const auto database = m_connections.borrow([this] {
        const FileDescriptor turn = catalog::waitForTurnToOpen(m_path.parent_path());
        auto opened = std::make_unique<Database>(m_path);
        try {
            prepare(*opened);
        } catch (const DamagedDatabase&) {
            startOver(*opened);
        }
        return opened;
    });
    try {
        work(*database);
    } catch (const DamagedDatabase&) {
        startOver(*database);
        work(*database);
    }
}

} // namespace tinct
