#include "core/library/indexing/Scanner.h"

#include "core/base/FileDescriptor.h"
#include "core/base/Parallel.h"
#include "core/imaging/Decode.h"
#include "core/library/indexing/DirectoryListing.h"

#include <algorithm>
#include <deque>
#include <set>
#include <unordered_map>
#include <variant>

namespace tinct {
namespace {

/// Walks one of the library's folders. Another of them that lies inside is left to its own walk.
class FolderWalk {
public:
    using Visited = std::set<std::pair<std::uint64_t, std::uint64_t>>;

    FolderWalk(Database& database, Path folder, std::span<const Path> scanned, const ScanOptions& options,
               Visited& visited, Scan& scan)
        : m_database(database)
        , m_folder(std::move(folder))
        , m_scanned(scanned)
        , m_options(options)
        , m_visited(visited)
        , m_scan(scan)
        , m_allFolders(catalog::folders(database))
        , m_exclusions(catalog::exclusions(database))
    {
        for (catalog::KnownDirectory& known : catalog::directoriesWithin(database, m_folder)) {
            const auto ownsIt = [&](const Path& other) {
                return isWithin(known.directory.path, other) && !isWithin(m_folder, other);
            };
            if (std::ranges::none_of(m_allFolders, ownsIt)) {
                m_unseen.emplace(known.directory.path.native(), std::move(known));
            }
        }
    }

    void run(const Job& job)
    {
        // Links wait at the back, so that a directory is known by its real path if it has one here.
        for (m_queue.push_back({m_folder}); !m_queue.empty();) {
            if (!m_queue.front().isListed()) {
                listAhead(job);
            }
            Stop next = std::move(m_queue.front());
            m_queue.pop_front();
            visit(next);
            job.report(QObject::tr("Looking for photos"), m_scan.unchanged + m_scan.pending.size(), 0);
        }
        while (!m_unseen.empty()) {
            const catalog::KnownDirectory known = m_unseen.begin()->second;
            if (known.directory.isMount && !isExcluded(known.directory.path)) {
                markOffline(known.directory.path, {});
            } else {
                m_unseen.erase(m_unseen.begin());
                m_scan.goneDirectories.push_back(known.id);
                std::ranges::move(catalog::filesIn(m_database, known.id), std::back_inserter(m_scan.goneFiles));
            }
        }
        if (m_isUnwatchable) {
            m_scan.unwatchable.push_back(m_folder);
        }
    }

private:
    struct Stop {
        Path path;
        std::optional<std::uint64_t> parentDevice; ///< Unset for the folder itself and for links.
        bool isBehindLink = false;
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
                m_queue[i].listing = listDirectory(m_queue[i].path);
            } catch (const FileError& error) {
                m_queue[i].listing = error;
            }
        });
    }

    void visit(Stop& stop)
    {
        if (const auto* error = std::get_if<FileError>(&stop.listing)) {
            markOffline(stop.path, stop.parentDevice || exists(stop.path) ? error->cause() : QString());
            return;
        }
        auto& listing = std::get<DirectoryListing>(stop.listing);
        if (stop.parentDevice && !m_exclusions.empty()
            && catalog::exclusionWithIdentity(m_database, listing.identity)) {
            m_scan.movedExclusions.push_back({stop.path, listing.identity});
        } else if (isEmptyMountPoint(stop.path, listing)) {
            markOffline(stop.path, {});
        } else if (!isKnownElsewhere(stop, listing) && m_visited.emplace(listing.device, listing.inode).second) {
            m_isUnwatchable |= listing.isRemote;
            queueChildren(stop, listing);
            const bool isMount = stop.parentDevice.value_or(listing.device) != listing.device;
            compareFiles({stop.path, listing.identity, isMount}, listing);
        }
    }

    static bool exists(const Path& path)
    {
        std::error_code error;
        return std::filesystem::status(path, error).type() != std::filesystem::file_type::not_found;
    }

    /// An empty directory that is not the one which held photos stands in for a disk that is away.
    [[nodiscard]] bool isEmptyMountPoint(const Path& path, const DirectoryListing& listing) const
    {
        const auto known = m_unseen.find(path.native());
        if (!listing.isEmpty() || known == m_unseen.end()) {
            return false;
        }
        const catalog::Directory& before = known->second.directory;
        const bool isTheSame =
            listing.identity == before.identity && (listing.identity != 0 || (path != m_folder && !before.isMount));
        return !isTheSame && std::ranges::any_of(unseenWithin(path), [this](const std::string& inner) {
            return m_unseen.at(inner).photos > 0;
        });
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
                   std::error_code gone;
                   return equivalent(known.second, stop.path, gone);
               });
    }

    void queueChildren(const Stop& stop, DirectoryListing& listing)
    {
        const Path& path = stop.path;
        std::ranges::sort(listing.subdirectories, std::greater());
        for (const std::string& name : listing.subdirectories) {
            if (Path child = path / name; !isExcluded(child) && std::ranges::count(m_allFolders, child) == 0) {
                m_queue.push_front({std::move(child), listing.device, stop.isBehindLink});
            }
        }
        std::ranges::sort(listing.linkedDirectories);
        for (const std::string& name : listing.linkedDirectories) {
            if (!isExcluded(path / name) && leadsElsewhere(path / name)) {
                m_queue.push_back({.path = path / name, .isBehindLink = true});
            }
        }
        for (std::string& name : listing.brokenLinks) {
            if (m_unseen.contains((path / name).native())) {
                markOffline(path / name, {});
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

    void compareFiles(const catalog::Directory& directory, DirectoryListing& listing)
    {
        std::int64_t digest = 0;
        for (const catalog::FileState& file : listing.files) {
            digest ^= file.stamp;
        }
        const auto known = m_unseen.extract(directory.path.native());
        record(directory, known ? &known.mapped() : nullptr);
        if (known && known.mapped().digest == digest && known.mapped().files == std::ssize(listing.files)) {
            m_scan.unchanged += known.mapped().photos;
            m_scan.stillSkipped += known.mapped().skipped;
            return;
        }

        std::unordered_map<std::string, catalog::KnownFile> unmatched;
        for (const catalog::KnownFile& file :
             known ? catalog::filesIn(m_database, known.mapped().id) : std::vector<catalog::KnownFile>()) {
            unmatched.emplace(file.name, file);
        }
        std::ranges::sort(listing.files, {}, &catalog::FileState::name);
        for (catalog::FileState& file : listing.files) {
            const auto before = unmatched.extract(file.name);
            if (before && before.mapped().stamp == file.stamp) {
                m_scan.unchanged += before.mapped().hash ? 1 : 0;
                m_scan.stillSkipped += before.mapped().isSkipped ? 1 : 0;
            } else {
                m_scan.pending.push_back(
                    {m_scan.directories.size() - 1, std::move(file), before ? before.mapped().hash : std::nullopt});
            }
        }
        for (auto& [name, file] : unmatched) {
            m_scan.goneFiles.push_back(std::move(file));
        }
    }

    /// Keeps all that is known at and below `top`. With a `problem`, it is also listed among the skipped.
    void markOffline(const Path& top, const QString& problem)
    {
        m_isUnwatchable = true;
        if (!m_unseen.contains(top.native())) {
            record({.path = top, .online = false, .problem = problem}, nullptr);
        }
        for (const std::string& path : unseenWithin(top)) {
            const auto known = m_unseen.extract(path);
            catalog::Directory directory = known.mapped().directory;
            directory.online = false;
            directory.problem = directory.path == top ? problem : QString();
            record(directory, &known.mapped());
        }
    }

    [[nodiscard]] std::vector<std::string> unseenWithin(const Path& top) const
    {
        std::vector<std::string> paths;
        for (auto entry = m_unseen.lower_bound(top.native());
             entry != m_unseen.end() && entry->first.starts_with(top.native()); ++entry) {
            if (isWithin(entry->second.directory.path, top)) {
                paths.push_back(entry->first);
            }
        }
        return paths;
    }

    void record(const catalog::Directory& directory, const catalog::KnownDirectory* known)
    {
        m_scan.directories.push_back(
            {directory, known != nullptr && known->directory == directory ? std::optional(known->id) : std::nullopt});
    }

    Database& m_database;
    Path m_folder;
    std::span<const Path> m_scanned;
    const ScanOptions& m_options;
    Visited& m_visited;
    Scan& m_scan;
    std::vector<Path> m_allFolders;
    std::vector<Path> m_exclusions;
    std::map<std::string, catalog::KnownDirectory> m_unseen;      ///< By path, so parents come first.
    std::optional<std::multimap<std::int64_t, Path>> m_unscanned; ///< Directories by identity, read at first need.
    std::deque<Stop> m_queue;
    bool m_isUnwatchable = false;
};

} // namespace

Scan scanFolders(Database& database, std::span<const Path> folders, const ScanOptions& options, const Job& job)
{
    const Transaction reading(database, Transaction::Read);
    Scan scan;
    FolderWalk::Visited visited;
    for (const Path& folder : folders) {
        FolderWalk(database, folder, folders, options, visited, scan).run(job);
    }
    return scan;
}

} // namespace tinct
