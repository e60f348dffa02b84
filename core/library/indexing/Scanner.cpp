#include "core/library/indexing/Scanner.h"

#include "core/base/FileDescriptor.h"
#include "core/base/Parallel.h"
#include "core/imaging/Decode.h"
#include "core/library/indexing/DirectoryComparison.h"
#include "core/library/indexing/TrashFolders.h"
#include "core/library/indexing/UnignoredFiles.h"
#include "core/library/indexing/UnseenDirectories.h"
#include "core/library/indexing/VisitedDirectories.h"

#include <algorithm>
#include <deque>
#include <variant>

namespace tinct {
namespace {

/// What the walks of all the scanned folders have in common.
struct Surroundings {
    MountTable mounts = MountTable::current();
    TrashFolders trashes{mounts};
    VisitedDirectories visited;
};

/// Walks one of the library's folders. Another of them that lies inside is left to its own walk.
class FolderWalk {
public:
    FolderWalk(Database& database, Path folder, std::span<const Path> scanned, const ScanOptions& options,
               Surroundings& surroundings, Scan& scan)
        : m_database(database)
        , m_folder(std::move(folder))
        , m_scanned(scanned)
        , m_options(options)
        , m_mounts(surroundings.mounts)
        , m_trashes(surroundings.trashes)
        , m_visited(surroundings.visited)
        , m_scan(scan)
        , m_allFolders(catalog::folders(database))
        , m_exclusions(catalog::exclusions(database))
        , m_unseen(database, m_folder, scan)
    {
    }

    ComparedFolder run(const Job& job)
    {
        if (m_trashes.containTargetOf(m_folder)) {
            leaveTrashedFolder();
        } else {
            m_queue.push_back({m_folder, resolved(m_folder)});
        }
        // Links wait at the back, so that a directory is known by its real path if it has one here.
        while (!m_queue.empty()) {
            if (!m_queue.front().isListed()) {
                listAhead(job);
            }
            Stop next = std::move(m_queue.front());
            m_queue.pop_front();
            visit(next);
            job.report(QObject::tr("Looking for photos"), m_scan.unchanged + m_scan.pending.size(), 0);
        }
        while (const catalog::KnownDirectory* absent = m_unseen.topmost()) {
            noteAbsent(*absent);
        }
        if (m_isRemote) {
            m_scan.unwatchable.push_back(m_folder);
        }
        return {m_folder, std::move(m_compared)};
    }

private:
    struct Stop {
        Path path;
        Path resolvedPath;
        std::optional<std::uint64_t> parentDevice; ///< Unset for the folder itself and for links.
        bool isBehindLink = false;
        bool isBelowReplaced = false;      ///< A directory above it is not the one on record.
        std::vector<std::string> unwanted; ///< The files that were taken out of the listing.
        std::variant<std::monostate, DirectoryListing, FileError> listing;

        [[nodiscard]] bool isListed() const { return listing.index() > 0; }
    };

    /// Lists the next few directories on all cores, since asking for each file's status is most of a scan.
    void listAhead(const Job& job)
    {
        constexpr std::size_t lookahead = 64;
        std::size_t count = 0;
        for (; count < std::min(lookahead, m_queue.size()) && !m_queue[count].isListed(); ++count) {
            if (m_options.beforeListing) {
                m_options.beforeListing(m_queue[count].path);
            }
        }
        parallelFor(count, [&](std::size_t i) {
            job.throwIfCancelled();
            try {
                DirectoryListing listing = listDirectory(m_queue[i].path);
                m_queue[i].unwanted = takeUnwanted(m_queue[i].path, listing, m_trashes);
                m_queue[i].listing = std::move(listing);
            } catch (const FileError& error) {
                m_queue[i].listing = error;
            }
        });
    }

    void visit(Stop& stop)
    {
        if (const auto* error = std::get_if<FileError>(&stop.listing)) {
            m_unseen.markOffline(stop.path, stop.parentDevice || exists(stop.path) ? error->cause() : QString());
            return;
        }
        auto& listing = std::get<DirectoryListing>(stop.listing);
        if (stop.parentDevice && isMovedExclusion(listing)) {
            m_scan.movedExclusions.push_back({stop.path, listing.identity});
        } else if (isEmptyMountPoint(stop, listing)) {
            m_unseen.markOffline(stop.path, {});
        } else if (!isKnownElsewhere(stop, listing)) {
            enter(stop, listing);
        }
    }

    void enter(const Stop& stop, DirectoryListing& listing)
    {
        const VisitedDirectories::Visit visit = m_visited.enter(m_mounts.locate(stop.resolvedPath), listing);
        if (visit == VisitedDirectories::Visit::Repeated) {
            return;
        }
        if (visit == VisitedDirectories::Visit::SameFiles) {
            listing.files.clear();
        }
        m_isRemote |= listing.isRemote;
        const catalog::Directory directory{.path = stop.path,
                                           .identity = listing.identity,
                                           .isMount = stop.parentDevice.value_or(listing.device) != listing.device,
                                           .volume = listing.volume};
        const std::optional<catalog::KnownDirectory> known = m_unseen.record(directory);
        ComparedDirectory compared;
        if (known) {
            compared = {*known, recognize(known->directory, directory)};
        }
        queueChildren(stop, listing, stop.isBelowReplaced || compared.isReplaced());
        compareFiles(m_database, listing, stop.unwanted, compared, m_scan);
        if (known) {
            m_compared.push_back(std::move(compared));
        }
    }

    /// A snapshot has the identity of its original, so the excluded folder must also have left its place.
    [[nodiscard]] bool isMovedExclusion(const DirectoryListing& listing) const
    {
        const std::optional<Path> excluded =
            m_exclusions.empty() ? std::nullopt : catalog::exclusionWithIdentity(m_database, listing.identity);
        return excluded && identityOf(*excluded) != listing.identity;
    }

    static bool exists(const Path& path)
    {
        std::error_code error;
        return std::filesystem::status(path, error).type() != std::filesystem::file_type::not_found;
    }

    /// An empty directory that is not the one which held photos stands in for a disk that is away.
    [[nodiscard]] bool isEmptyMountPoint(const Stop& stop, const DirectoryListing& listing) const
    {
        const Path& path = stop.path;
        const catalog::KnownDirectory* known = m_unseen.find(path);
        if (!listing.isEmpty() || known == nullptr) {
            return false;
        }
        const catalog::Directory& before = known->directory;
        // It shares the fate of the directory above it, or is a subfolder that was renamed or deleted and made anew.
        if (!before.isMount && (stop.isBelowReplaced || (stop.parentDevice && before.identity != 0))) {
            return false;
        }
        const bool isTheSame =
            listing.identity == before.identity && (listing.identity != 0 || (path != m_folder && !before.isMount));
        return !isTheSame && m_unseen.havePhotosWithin(path);
    }

    /// Two of the library's folders may link to one directory. While only one is scanned, the other keeps what it has.
    [[nodiscard]] bool isKnownElsewhere(const Stop& stop, const DirectoryListing& listing)
    {
        if (!stop.isBehindLink) {
            return false;
        }
        if (!m_unscanned) {
            m_unscanned.emplace();
            for (const catalog::KnownDirectory& known : catalog::directoriesWithin(m_database, "/")) {
                const auto covers = [&](const Path& folder) { return isWithin(known.directory.path, folder); };
                if (std::ranges::none_of(m_scanned, covers)) {
                    m_unscanned->emplace(known.directory.identity, known.directory.path);
                }
            }
        }
        const auto [first, last] = m_unscanned->equal_range(listing.identity);
        return listing.identity != 0 && std::any_of(first, last, [&](const auto& known) {
                   return m_mounts.locate(resolved(known.second)) == m_mounts.locate(stop.resolvedPath);
               });
    }

    void queueChildren(const Stop& stop, DirectoryListing& listing, bool isBelowReplaced)
    {
        const Path& path = stop.path;
        std::ranges::sort(listing.subdirectories, std::greater());
        for (const std::string& name : listing.subdirectories) {
            if (Path child = path / name; !isExcluded(child) && std::ranges::count(m_allFolders, child) == 0
                                          && !m_trashes.contain(stop.resolvedPath / name)) {
                m_queue.push_front(
                    {std::move(child), stop.resolvedPath / name, listing.device, stop.isBehindLink, isBelowReplaced});
            }
        }
        std::ranges::sort(listing.linkedDirectories);
        for (const std::string& name : listing.linkedDirectories) {
            if (!isExcluded(path / name) && leadsElsewhere(path / name)) {
                m_queue.push_back({.path = path / name, .resolvedPath = resolved(path / name), .isBehindLink = true});
            }
        }
        for (std::string& name : listing.brokenLinks) {
            if (m_unseen.find(path / name) != nullptr) {
                m_unseen.markOffline(path / name, {});
            } else if (hasPictureExtension(name)) {
                listing.files.push_back({.name = std::move(name), .stamp = 1});
            }
        }
    }

    /// A link is followed unless its target is scanned anyway, or lies above the link or above one of the folders.
    [[nodiscard]] bool leadsElsewhere(const Path& link) const
    {
        const Path target = resolved(link);
        const auto overlaps = [&](const Path& folder) { return isWithin(target, folder) || isWithin(folder, target); };
        return !isWithin(resolved(link.parent_path()), target) && !isExcluded(target)
            && std::ranges::none_of(m_allFolders, overlaps);
    }

    [[nodiscard]] bool isExcluded(const Path& path) const
    {
        const auto covers = [&](const Path& excluded) {
            return isWithin(path, excluded) && !isWithin(m_folder, excluded);
        };
        return covers(m_options.libraryFolder) || std::ranges::any_of(m_exclusions, covers);
    }

    /// For a known directory that the walk did not come to.
    void noteAbsent(catalog::KnownDirectory known)
    {
        const Path& path = known.directory.path;
        if (isExcluded(path) || m_trashes.containTargetOf(path)) {
            m_unseen.discard(path);
        } else if (known.directory.isMount) {
            m_unseen.markOffline(path, {});
        } else {
            m_unseen.take(path);
            std::vector<catalog::KnownFile> files = catalog::filesIn(m_database, known.id);
            m_compared.push_back({std::move(known), Found::Nothing, std::move(files)});
        }
    }

    /// It stays one of the library's folders, with no photos and with a problem that says why.
    void leaveTrashedFolder()
    {
        const QString problem = QObject::tr("The folder is in a trash, where nothing is indexed.");
        if (const auto known = m_unseen.record({.path = m_folder, .problem = problem})) {
            m_unseen.discardFilesIn(known->id);
        }
        m_unseen.discard(m_folder);
    }

    Database& m_database;
    Path m_folder;
    std::span<const Path> m_scanned;
    const ScanOptions& m_options;
    const MountTable& m_mounts;
    const TrashFolders& m_trashes;
    VisitedDirectories& m_visited;
    Scan& m_scan;
    std::vector<Path> m_allFolders;
    std::vector<Path> m_exclusions;
    UnseenDirectories m_unseen;
    std::optional<std::multimap<std::int64_t, Path>> m_unscanned; ///< Directories by identity, read at first need.
    std::deque<Stop> m_queue;
    std::vector<ComparedDirectory> m_compared;
    bool m_isRemote = false;
};

} // namespace

bool Scan::hasNews() const
{
    return !goneFiles.empty() || !goneDirectories.empty() || !movedExclusions.empty() || !disappearances.empty()
        || !endedDisappearances.empty() || !returnedFiles.empty()
        || std::ranges::any_of(directories, [](const ScannedDirectory& found) { return !found.id; });
}

Scan scanFolders(Database& database, std::span<const Path> folders, const ScanOptions& options, const Job& job)
{
    const Transaction reading(database, Transaction::Read);
    Scan scan;
    Surroundings surroundings;
    std::vector<ComparedFolder> compared;
    for (const Path& folder : folders) {
        compared.push_back(FolderWalk(database, folder, folders, options, surroundings, scan).run(job));
    }
    judgeLosses(database, std::move(compared), scan);
    return scan;
}

} // namespace tinct
