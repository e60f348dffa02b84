#include "core/library/Library.h"

#include "core/catalog/Photos.h"
#include "core/color/ChosenColors.h"
#include "core/imaging/Thumbnail.h"
#include "core/library/FolderRules.h"
#include "core/library/categories/Categories.h"
#include "core/library/indexing/Indexer.h"
#include "core/library/safekeeping/Erasure.h"
#include "core/library/workers/InventoriedFile.h"
#include "core/library/workers/WorkerPool.h"

#include <algorithm>

namespace tinct {
namespace {

/// The part of a filter that is about contents and not about files.
ContentSet contentsMatching(Library& library, const PhotoFilter& filter, const Snapshot& snapshot)
{
    ContentSet matching = snapshot.live;
    if (!filter.category.isEmpty()) {
        ContentSet listed;
        for (const ContentId content : categories::members(library, filter.category)) {
            listed.insert(content);
        }
        matching.intersect(listed);
    }
    if (!filter.colorName.isEmpty()) {
        ChosenColor chosen = parseColor(filter.colorName);
        chosen.share = 0.1F;
        const ColorWish wish({&chosen, 1}, snapshot.palette);
        snapshot.forEachColorRow(snapshot.live, [&](ContentId content, ColorRow row) {
            if (wish.coverage(row.shares()) < chosen.share) {
                matching.erase(content);
            }
        });
    }
    return matching;
}

} // namespace

struct Library::Parts {
    Parts(const Path& folder, WorkerOptions options)
        : storage(folder)
        , workers(std::move(options))
    {
    }

    /// The catalog is opened first, so that one which is damaged or too new is refused before anything is written.
    WriterLock lock(const Job& job)
    {
        static_cast<void>(storage.write());
        return {storage.folder(), job};
    }

    void changeFolders(const Path& path, const Job& job, const std::function<void(Database&, const Path&)>& change)
    {
        if (!storage.exists()) {
            change(*storage.read(), resolved(path)); // It will refuse, and no library is created just for that.
        }
        const WriterLock held = lock(job);
        storage.change([&](Database& database) { change(database, folderRules::spelling(database, path)); });
        tidyUp(storage, index, held, job);
    }

    Storage storage;
    SearchIndex index{storage};
    WorkerPool workers;
};

Library::Library(const Path& folder)
    : Library(folder, WorkerOptions())
{
}

Library::Library(const Path& folder, const WorkerOptions& workers)
    : m_parts(std::make_unique<Parts>(folder, workers))
{
}

Library::~Library() = default;

const Path& Library::folder() const
{
    return m_parts->storage.folder();
}

std::int64_t Library::revision()
{
    return storage().revision();
}

LibraryStatus Library::status()
{
    const Storage::Connection database = storage().read();
    const Transaction reading(*database, Transaction::Read);
    const auto [all, offline] = catalog::countPhotos(*database);
    return {all,
            offline,
            folders(),
            catalog::exclusions(*database),
            catalog::skippedFiles(*database),
            catalog::flaggedFiles(*database),
            missingPhotos(),
            catalog::directoriesWithVideos(*database)};
}

std::vector<FolderStatus> Library::folders()
{
    const Storage::Connection database = storage().read();
    std::vector<FolderStatus> all;
    for (const Path& path : catalog::folders(*database)) {
        all.push_back({path, folderRules::isOnline(*database, path)});
    }
    return all;
}

std::vector<MissingPhotos> Library::missingPhotos()
{
    std::vector<MissingPhotos> missing;
    for (const catalog::KnownDisappearance& known : catalog::disappearances(*storage().read())) {
        if (known.photos > 0) {
            missing.push_back({known.path, known.photos, known.disappearance.keptUntil});
        }
    }
    return missing;
}

std::vector<DirectorySummary> Library::directories()
{
    return catalog::directorySummaries(*storage().read());
}

QStringList Library::cameras()
{
    return catalog::cameras(*storage().read());
}

std::vector<FileId> Library::list(const PhotoFilter& filter, PhotoOrder order, std::size_t limit, const Job& job)
{
    std::optional<ContentSet> matching;
    if (!filter.category.isEmpty() || !filter.colorName.isEmpty()) {
        matching = contentsMatching(*this, filter, *snapshot(job));
    }
    std::vector<FileId> files;
    const auto collect = [&](FileId file, ContentId content) {
        job.throwIfCancelled();
        if (files.size() < limit && (!matching || matching->contains(content))) {
            files.push_back(file);
        }
        return files.size() < limit;
    };
    const Storage::Connection database = storage().read();
    catalog::forEachPhoto(*database, folderRules::spelled(*database, filter), order, collect,
                          matching ? std::nullopt : std::optional(limit));
    return files;
}

std::vector<Photo> Library::photos(std::span<const FileId> files)
{
    const Storage::Connection database = storage().read();
    const Transaction reading(*database, Transaction::Read);
    std::vector<Photo> found;
    for (const FileId file : files) {
        if (std::optional<Photo> photo = catalog::photoWithId(*database, file)) {
            found.push_back(std::move(*photo));
        }
    }
    return found;
}

std::vector<Photo> Library::photosOf(ContentId content)
{
    return catalog::photosOf(*storage().read(), content);
}

std::optional<Photo> Library::photoAt(const Path& path)
{
    const Storage::Connection database = storage().read();
    return catalog::photoAt(
        *database, folderRules::spelling(*database, std::filesystem::absolute(path.empty() ? "." : path).parent_path())
                       / path.filename());
}

QImage Library::thumbnail(ContentId content)
{
    const Bytes bytes = storage().thumbnails().get(content);
    try {
        return decodeThumbnail(bytes);
    } catch (const Error&) {
        return {};
    }
}

PictureFile Library::readFile(const Path& path, const DecodeOptions& options, const Job& job)
{
    return m_parts->workers.readFile(path, options, job);
}

std::optional<PictureFile> Library::readIfPicture(const Path& path, const DecodeOptions& options,
                                                  const std::function<bool(ContentHash)>& needsPixels, const Job& job)
{
    return m_parts->workers.readIfPicture(path, options, needsPixels, job);
}

PictureFile Library::readData(ByteView data, const DecodeOptions& options, const Job& job)
{
    return m_parts->workers.readData(data, options, job);
}

InventoriedFile Library::readInventory(const Path& path, const Job& job)
{
    return m_parts->workers.readInventory(path, job);
}

void Library::prepareToRead()
{
    m_parts->workers.prepareToRead();
}

IndexReport Library::index(std::span<const Path> folders, const IndexOptions& options, const Job& job)
{
    std::vector<Path> asked;
    for (const Path& folder : folders) {
        asked.push_back(folderRules::spelling(*storage().read(), folder));
        folderRules::checkAddable(*storage().read(), asked.back());
    }
    for (const Path& folder : asked) {
        addFolder(folder, job);
    }
    return rescan(asked, options, job);
}

void Library::addFolder(const Path& folder, const Job& job)
{
    const Path path = folderRules::spelling(*storage().read(), folder);
    if (std::ranges::count(catalog::folders(*storage().read()), path) == 0) {
        folderRules::checkAddable(*storage().read(), path);
        const WriterLock lock = m_parts->lock(job);
        storage().change([&](Database& database) { folderRules::add(database, path); });
    }
}

IndexReport Library::rescan(std::span<const Path> within, const IndexOptions& options, const Job& job)
{
    if (!storage().exists()) {
        return {};
    }
    const WriterLock lock = m_parts->lock(job);
    std::vector<Path> scope = catalog::folders(*storage().write());
    std::erase_if(scope, [&](const Path& folder) {
        return !within.empty()
            && std::ranges::none_of(within, [&](const Path& outer) { return isWithin(folder, outer); });
    });
    for (Path& folder : scope) {
        if (const std::optional<Path> renamed = folderRules::findRenamed(*storage().write(), folder)) {
            storage().change([&](Database& database) { folderRules::add(database, *renamed); });
            folder = *renamed;
        }
    }
    return Indexer(storage(), searchIndex(), lock, options, job)
        .run(scope, m_parts->workers.options(), m_parts->workers.hugeDecodes());
}

void Library::forget(const Path& folder, const Job& job)
{
    m_parts->changeFolders(folder, job, folderRules::forget);
    eraseForgottenPaths(storage(), m_parts->lock(job), job);
}

void Library::relocate(const Path& from, const Path& to, const Job& job)
{
    m_parts->changeFolders(from, job, [&](Database& database, const Path& known) {
        folderRules::relocate(database, known, resolved(to));
    });
}

void Library::exclude(const Path& subfolder, const Job& job)
{
    m_parts->changeFolders(subfolder, job, folderRules::exclude);
}

void Library::include(const Path& subfolder, const Job& job)
{
    m_parts->changeFolders(subfolder, job, folderRules::include);
}

std::int64_t Library::removeMissing(const Path& folder, const Job& job)
{
    std::int64_t photos = 0;
    m_parts->changeFolders(folder, job, [&](Database& database, const Path& known) {
        photos = folderRules::removeMissing(database, known);
    });
    return photos;
}

void Library::retrySkipped(const Path& file)
{
    catalog::retrySkipped(*storage().read(), file);
}

std::shared_ptr<const Snapshot> Library::snapshot(const Job& job)
{
    return searchIndex().snapshot(job);
}

ContentSet Library::contentsPassing(const PhotoFilter& filter, const Snapshot& snapshot)
{
    ContentSet passing = contentsMatching(*this, filter, snapshot);
    if (catalog::narrowsFiles(filter)) {
        ContentSet held;
        const Storage::Connection database = storage().read();
        catalog::forEachPhoto(*database, folderRules::spelled(*database, filter), {}, [&](FileId, ContentId content) {
            held.insert(content);
            return true;
        });
        passing.intersect(held);
    }
    return passing;
}

Storage& Library::storage()
{
    return m_parts->storage;
}

SearchIndex& Library::searchIndex()
{
    return m_parts->index;
}

} // namespace tinct
