#include "core/catalog/ThumbnailFile.h"

#include "core/catalog/Schema.h"

namespace tinct {
namespace {

const std::string tableDefinition = "thumbnail (content_id INTEGER PRIMARY KEY, data BLOB NOT NULL)";

} // namespace

ThumbnailFile::ThumbnailFile(const Path& path, Database::Mode mode)
    : m_database(path, mode)
{
    // The first read opens the write-ahead log by its name, which a moment later may be that of another file.
    static_cast<void>(find({}, {}));
}

Bytes ThumbnailFile::find(ContentId content, catalog::Checksum checksum)
{
    try {
        Bytes bytes =
            m_database.value<Bytes>("SELECT data FROM thumbnail WHERE content_id = ?", content).value_or(Bytes());
        return catalog::matches(bytes, checksum) ? bytes : Bytes();
    } catch (const Error&) {
        return {};
    }
}

Bytes ThumbnailFile::recover(ContentId content, catalog::Checksum checksum, const Job& job)
{
    if (Bytes bytes = find(content, checksum); !bytes.empty()) {
        return bytes;
    }
    if (!m_pages) {
        m_pages.emplace(std::bind_front(&Database::readFile, &m_database), size(), job);
    }
    for (const Bytes& candidate : m_pages->candidates(content)) {
        if (catalog::matches(candidate, checksum)) {
            return candidate;
        }
    }
    return {};
}

bool ThumbnailFile::isSound(const Job& job)
{
    try {
        prepareToWrite();
        catalog::checkIntegrity(m_database, job);
        // A flipped bit can also turn the table into another that is valid, or mark the file as read-only.
        return m_database.value<std::string>("SELECT sql FROM sqlite_schema") == "CREATE TABLE " + tableDefinition
            && !m_database.isReadOnly();
    } catch (const Error&) {
        return false;
    }
}

std::uint64_t ThumbnailFile::size() const
{
    std::error_code error;
    const std::uint64_t size = file_size(m_database.path(), error);
    return error ? 0 : size;
}

void ThumbnailFile::put(Thumbnails thumbnails)
{
    prepareToWrite();
    Transaction transaction(m_database);
    for (const auto& [content, bytes] : thumbnails) {
        m_database.run("INSERT OR REPLACE INTO thumbnail VALUES (?, ?)", content, bytes);
    }
    transaction.commit();
}

std::vector<ContentId> ThumbnailFile::fill(std::span<const catalog::Checksums> contents,
                                           const std::function<Bytes(const catalog::Checksums&)>& source,
                                           const Job& job)
{
    prepareToWrite();
    m_database.run("PRAGMA journal_mode = MEMORY"); // Nobody uses the file yet, and a log would write it all twice.
    Transaction transaction(m_database);
    std::vector<ContentId> missing;
    for (std::size_t done = 0; const catalog::Checksums& checksums : contents) {
        job.report(QObject::tr("Copying thumbnails"), done++, contents.size());
        const Bytes bytes = source(checksums);
        if (bytes.empty()) {
            missing.push_back(checksums.content);
        } else {
            m_database.run("INSERT INTO thumbnail VALUES (?, ?)", checksums.content, bytes);
        }
    }
    transaction.commit();
    return missing;
}

void ThumbnailFile::remove(std::span<const ContentId> contents)
{
    prepareToWrite();
    Transaction transaction(m_database);
    for (const ContentId content : contents) {
        m_database.run("DELETE FROM thumbnail WHERE content_id = ?", content);
    }
    m_database.run("PRAGMA incremental_vacuum");
    transaction.commit();
    m_database.run("PRAGMA wal_checkpoint(TRUNCATE)");
}

std::vector<ContentId> ThumbnailFile::contentsAfter(ContentId last)
{
    prepareToWrite();
    return m_database.column<ContentId>("SELECT content_id FROM thumbnail WHERE content_id > ?", last);
}

void ThumbnailFile::prepareToWrite()
{
    if (!m_isPreparedToWrite) {
        const FileDescriptor turn = catalog::waitForTurnToOpen(m_database.path().parent_path());
        catalog::configure(m_database, ThumbnailPages::pageSize);
        m_database.runScript("PRAGMA secure_delete = ON; CREATE TABLE IF NOT EXISTS " + tableDefinition);
        m_isPreparedToWrite = true;
    }
}

} // namespace tinct
