#include "core/library/indexing/Indexer.h"

#include "core/library/indexing/MissingPhotos.h"
#include "core/library/safekeeping/Erasure.h"
#include "core/library/safekeeping/Repair.h"

#include <algorithm>

namespace tinct {
namespace {

/// A file that runs out of time or memory is tried again by this many scans in a row, and after that once a day.
constexpr int promptRetries = 3;

} // namespace

Indexer::Indexer(Storage& storage, SearchIndex& index, const WriterLock& lock, const IndexOptions& options,
                 const Job& job)
    : m_storage(storage)
    , m_index(index)
    , m_lock(lock)
    , m_options(options)
    , m_job(job)
{
}

IndexReport Indexer::run(std::span<const Path> folders, const WorkerOptions& workers, std::timed_mutex& hugeDecodes)
{
    m_index.grow(m_lock, m_job); // Searches may be waiting for lost segments.
    resumeErasing(m_storage, m_lock, m_job);
    findAndMarkDamage(m_storage, m_index, m_lock, m_job);
    markOutdatedFiles();
    m_scan = scanFolders(*m_storage.write(), folders, {m_storage.folder(), m_options.beforeListing}, m_job);
    m_report = {.unchanged = m_scan.unchanged, .skipped = m_scan.stillSkipped, .unwatchable = m_scan.unwatchable};
    if (m_scan.hasNews()) {
        m_storage.change([this](Database& database) { applyScan(database); });
    }
    if (!catalog::disappearances(*m_storage.write()).empty()) {
        m_added.emplace();
    }

    FileReaders readers(m_storage, m_scan, m_options, workers, hugeDecodes);
    std::size_t done = 0;
    while (const auto batch = readers.takeBatch()) {
        if (!batch->empty()) {
            m_storage.change([&](Database& database) { save(database, *batch); });
            for (const ReadFile& file : *batch) {
                if (file.extraction) {
                    readers.forget(*file.hash);
                }
            }
            m_index.grow(m_lock, {m_job.stop});
        }
        m_job.report(QObject::tr("Indexing"), done += batch->size(), m_scan.pending.size());
    }
    m_report.removed += std::ssize(m_gone);
    if (m_added) {
        settleMissingPhotos(m_storage, std::move(*m_added), m_report);
    }
    tidyUp(m_storage, m_index, m_lock, m_job);
    return m_report;
}

void Indexer::markOutdatedFiles()
{
    const Storage::Connection database = m_storage.write();
    Transaction transaction(*database);
    catalog::noteIndexingVersion(*database, version());
    catalog::retryWhatIsDue(*database);
    catalog::rereadOutdatedFiles(*database, currentModel(IndexDepth::Full), currentModel(m_options.depth));
    transaction.commit();
}

void Indexer::applyScan(Database& database)
{
    std::map<std::int64_t, ContentHash> goneByIdentity;
    for (const catalog::KnownFile& file : m_scan.goneFiles) {
        catalog::removeFile(database, file.id);
        if (file.hash) {
            m_gone.insert(*file.hash);
            if (file.identity != 0 && file.stamp != 0 && !file.isSkipped) {
                goneByIdentity.emplace(file.identity, *file.hash);
            }
        }
    }
    for (const DirectoryId directory : m_scan.goneDirectories) {
        catalog::removeDirectory(database, directory);
    }
    for (const catalog::Directory& moved : m_scan.movedExclusions) {
        catalog::removeExclusion(database, catalog::exclusionWithIdentity(database, moved.identity).value_or(Path()));
        catalog::addExclusion(database, moved.path, moved.identity);
    }
    for (ScannedDirectory& found : m_scan.directories) {
        found.id = found.id ? *found.id : catalog::saveDirectory(database, found.directory);
    }
    for (const FileId file : m_scan.returnedFiles) {
        catalog::markReturned(database, file);
    }
    for (const catalog::DisappearanceId ended : m_scan.endedDisappearances) {
        catalog::endDisappearance(database, ended);
    }
    for (const auto& [disappearance, files] : m_scan.disappearances) {
        catalog::addDisappearance(database, disappearance, files);
    }

    // A file that was moved on one disk is known without even reading it.
    std::erase_if(m_scan.pending, [&](const PendingFile& pending) {
        const auto origin = goneByIdentity.find(pending.state.identity);
        if (origin == goneByIdentity.end()) {
            return false;
        }
        catalog::saveFile(database, *m_scan.directories[pending.directory].id, pending.state, origin->second, {});
        count(pending, origin->second);
        return true;
    });
}

void Indexer::save(Database& database, const std::vector<ReadFile>& batch)
{
    std::vector<std::pair<ContentId, ByteView>> thumbnails;
    for (const ReadFile& file : batch) {
        if (!file.problem.isEmpty()) {
            saveFailure(database, file);
            continue;
        }
        if (file.extraction) {
            thumbnails.emplace_back(catalog::addContent(database, *file.hash, file.extraction->record),
                                    file.extraction->thumbnail);
            ++m_report.decoded;
        }
        if (file.hash) {
            count(*file.pending, *file.hash);
        } else if (file.pending->previous) {
            ++m_report.removed;
        }
        const DirectoryId directory = *m_scan.directories[file.pending->directory].id;
        catalog::saveFile(database, directory, file.state, file.hash, {});
        if (file.isVideo) {
            catalog::markAsVideo(database, directory, file.state.name);
        }
    }
    m_storage.thumbnails().put(database,
                               thumbnails); // Before the catalog commits, so that no photo is ever without one.
}

void Indexer::saveFailure(Database& database, const ReadFile& file)
{
    ++m_report.skipped;
    const PendingFile& pending = *file.pending;
    const ScannedDirectory& directory = m_scan.directories[pending.directory];
    const bool isPutOff = file.retry == Retry::Sparingly && pending.costlyFailures >= promptRetries;
    catalog::FileState state = file.state;
    if (file.retry != Retry::Never && !isPutOff) {
        state.stamp = 0;
    }
    // It stays searchable as it was, unless it has surely become something else.
    const bool isKept = file.retry != Retry::Never || file.hash == pending.previous;
    catalog::saveFile(database, *directory.id, state, isKept ? pending.previous : std::nullopt, file.problem);
    if (file.retry == Retry::Sparingly) {
        const QDateTime retryAt = isPutOff ? QDateTime::currentDateTimeUtc().addDays(1) : QDateTime();
        catalog::saveSetback(database, *directory.id, state.name, {pending.costlyFailures + 1, retryAt});
        if (!isPutOff) {
            m_report.unwatchable.push_back(directory.directory.path);
        }
    }
}

void Indexer::count(const PendingFile& pending, ContentHash hash)
{
    if (pending.previous) {
        ++(pending.previous == hash ? m_report.unchanged : m_report.changed);
    } else if (const auto gone = m_gone.find(hash); gone != m_gone.end()) {
        m_gone.erase(gone);
        ++m_report.moved;
    } else {
        ++m_report.added;
        if (m_added) {
            m_added->insert(hash);
        }
    }
}

void tidyUp(Storage& storage, SearchIndex& index, const WriterLock& lock, const Job& job)
{
    storage.thumbnails().removeAfter(catalog::lastContentId(*storage.write()));

    // In batches, which bound the write-ahead logs; the newest first, since the files shrink from their ends.
    constexpr std::size_t batchSize = 2048;
    const std::vector<ContentId> absent = catalog::contentsToPurge(*storage.write());
    for (std::span<const ContentId> rest = absent; !rest.empty();) {
        job.report(QObject::tr("Removing photos from the library"), absent.size() - rest.size(), absent.size());
        const std::span<const ContentId> batch = rest.last(std::min(batchSize, rest.size()));
        rest = rest.first(rest.size() - batch.size());
        // Marked first: if a crash came between the next two steps, they could else return without thumbnails.
        storage.change([&](Database& database) { catalog::outdateContents(database, batch); });
        storage.thumbnails().remove(batch);
        storage.change([&](Database& database) { catalog::purgeContents(database, batch); });
    }
    index.complete(lock, job);
}

} // namespace tinct
