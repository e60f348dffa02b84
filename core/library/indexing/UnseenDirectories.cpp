#include "core/library/indexing/UnseenDirectories.h"

#include <algorithm>

namespace tinct {

UnseenDirectories::UnseenDirectories(Database& database, const Path& folder, Scan& scan)
    : m_database(database)
    , m_scan(scan)
{
    const std::vector<Path> allFolders = catalog::folders(database);
    for (catalog::KnownDirectory& known : catalog::directoriesWithin(database, folder)) {
        const auto ownsIt = [&](const Path& other) {
            return isWithin(known.directory.path, other) && !isWithin(folder, other);
        };
        if (std::ranges::none_of(allFolders, ownsIt)) {
            m_byPath.emplace(known.directory.path.native(), std::move(known));
        }
    }
}

const catalog::KnownDirectory* UnseenDirectories::find(const Path& path) const
{
    const auto found = m_byPath.find(path.native());
    return found != m_byPath.end() ? &found->second : nullptr;
}

const catalog::KnownDirectory* UnseenDirectories::topmost() const
{
    return m_byPath.empty() ? nullptr : &m_byPath.begin()->second;
}

bool UnseenDirectories::havePhotosWithin(const Path& top) const
{
    return std::ranges::any_of(within(top), [](const catalog::KnownDirectory& known) { return known.photos > 0; });
}

std::optional<catalog::KnownDirectory> UnseenDirectories::take(const Path& path)
{
    auto entry = m_byPath.extract(path.native());
    return entry ? std::optional(std::move(entry.mapped())) : std::nullopt;
}

std::optional<catalog::KnownDirectory> UnseenDirectories::record(const catalog::Directory& directory)
{
    std::optional<catalog::KnownDirectory> known = take(directory.path);
    m_scan.directories.push_back(
        {directory, known && known->directory == directory ? std::optional(known->id) : std::nullopt});
    return known;
}

void UnseenDirectories::markOffline(const Path& top, const QString& problem)
{
    m_scan.unwatchable.push_back(top);
    if (find(top) == nullptr) {
        record({.path = top, .online = false, .problem = problem});
    }
    for (catalog::KnownDirectory& known : within(top)) {
        known.directory.online = false;
        known.directory.problem = known.directory.path == top ? problem : QString();
        record(known.directory);
    }
}

void UnseenDirectories::discard(const Path& top)
{
    for (const catalog::KnownDirectory& known : within(top)) {
        take(known.directory.path);
        m_scan.goneDirectories.push_back(known.id);
        discardFilesIn(known.id);
    }
}

void UnseenDirectories::discardFilesIn(DirectoryId directory)
{
    std::ranges::move(catalog::filesIn(m_database, directory), std::back_inserter(m_scan.goneFiles));
}

std::vector<catalog::KnownDirectory> UnseenDirectories::within(const Path& top) const
{
    std::vector<catalog::KnownDirectory> found;
    for (auto entry = m_byPath.lower_bound(top.native());
         entry != m_byPath.end() && entry->first.starts_with(top.native()); ++entry) {
        if (isWithin(entry->second.directory.path, top)) {
            found.push_back(entry->second);
        }
    }
    return found;
}

} // namespace tinct
