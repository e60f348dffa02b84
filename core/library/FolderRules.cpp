#include "core/library/FolderRules.h"

#include "core/base/FileDescriptor.h"
#include "core/catalog/Folders.h"
#include "core/library/indexing/DirectoryListing.h"
#include "core/library/indexing/TrashFolders.h"

#include <algorithm>

namespace tinct::folderRules {
namespace {

bool isFolder(Database& database, const Path& path)
{
    return std::ranges::count(catalog::folders(database), path) > 0;
}

bool isCovered(Database& database, const Path& path)
{
    return std::ranges::any_of(catalog::folders(database), [&](const Path& folder) { return isWithin(path, folder); });
}

bool isDirectory(const Path& path)
{
    std::error_code error;
    return std::filesystem::is_directory(path, error);
}

void requireDirectory(const Path& path)
{
    if (std::error_code error; !std::filesystem::is_directory(path, error)) {
        throw FileError(path, error ? error.value() : ENOTDIR);
    }
}

void refuseTrash(const Path& folder)
{
    if (isInAnyTrash(folder)) {
        throw Error(QObject::tr("%1 is a trash or lies in one, and nothing there is indexed. Restore its photos from "
                                "the trash first.")
                        .arg(toText(folder)));
    }
}

/// Also true if there are none. A slip in the new place would else have the next scan take every photo for deleted.
bool holdsAnyOfThePhotos(Database& database, const Path& from, const Path& to)
{
    std::int64_t photos = 0;
    for (const catalog::KnownDirectory& known : catalog::directoriesWithin(database, from)) {
        photos += known.photos;
        const Path place = to / known.directory.path.lexically_relative(from);
        const auto isThere = [&](const catalog::KnownFile& file) {
            std::error_code ignored;
            return file.hash && std::filesystem::exists(place / file.name, ignored);
        };
        if (isDirectory(place) && std::ranges::any_of(catalog::filesIn(database, known.id), isThere)) {
            return true;
        }
    }
    return photos == 0;
}

/// Whether the directory at `path` is the very one that was last seen at the absent `folder`.
bool isRenamed(Database& database, const Path& folder, const Path& path)
{
    const auto known = catalog::directoryAt(database, folder);
    return known && known->directory.identity != 0 && !isDirectory(folder)
        && known->directory.identity == identityOf(path);
}

std::vector<catalog::KnownDisappearance> disappearancesWithin(Database& database, const Path& folder)
{
    std::vector<catalog::KnownDisappearance> found = catalog::disappearances(database);
    std::erase_if(found, [&](const catalog::KnownDisappearance& known) { return !isWithin(known.path, folder); });
    return found;
}

} // namespace

void checkAddable(Database& database, const Path& folder)
{
    refuseTrash(folder);
    if (!isFolder(database, folder)) {
        requireDirectory(folder);
    }
}

void add(Database& database, const Path& folder)
{
    for (const Path& known : catalog::folders(database)) {
        if (isRenamed(database, known, folder)) {
            catalog::movePaths(database, known, folder);
        }
    }
    catalog::addFolder(database, folder);
}

std::optional<Path> findRenamed(Database& database, const Path& folder)
{
    if (isDirectory(folder)) {
        return std::nullopt;
    }
    const bool isNested = isCovered(database, folder.parent_path());
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder.parent_path(), error), end; !error && entry != end;
         entry.increment(error)) {
        if ((isNested || toText(entry->path()).compare(toText(folder), Qt::CaseInsensitive) == 0)
            && isRenamed(database, folder, entry->path())) {
            return entry->path();
        }
    }
    return std::nullopt;
}

void forget(Database& database, const Path& folder)
{
    if (!isFolder(database, folder)) {
        throw Error((isCovered(database, folder)
                         ? QObject::tr("%1 is inside one of the library's folders. Exclude it instead.")
                         : QObject::tr("%1 is not one of the library's folders."))
                        .arg(toText(folder)));
    }
    catalog::removeFolder(database, folder);
}

void relocate(Database& database, const Path& from, const Path& to)
{
    if (std::ranges::none_of(catalog::folders(database), [&](const Path& folder) { return isWithin(folder, from); })) {
        throw Error(QObject::tr("%1 is not one of the library's folders.").arg(toText(from)));
    }
    requireDirectory(to);
    refuseTrash(to);
    if (!holdsAnyOfThePhotos(database, from, to)) {
        throw Error(
            QObject::tr("None of the photos of %1 is in %2, so nothing was changed. If they were also renamed or "
                        "rearranged, add the new folder and then forget the old one; they will not be decoded again.")
                .arg(toText(from), toText(to)));
    }
    catalog::movePaths(database, from, to);
    for (const catalog::KnownDisappearance& known : disappearancesWithin(database, to)) {
        catalog::endDisappearance(database, known.id); // The next scan will see what the new place lacks.
    }
    for (catalog::KnownDirectory& known : catalog::directoriesWithin(database, to)) {
        known.directory.online = isDirectory(known.directory.path);
        catalog::saveDirectory(database, known.directory);
    }
}

void exclude(Database& database, const Path& subfolder)
{
    if (isFolder(database, subfolder)) {
        throw Error(QObject::tr("%1 is one of the library's folders. Forget it instead.").arg(toText(subfolder)));
    }
    if (!isCovered(database, subfolder)) {
        throw Error(QObject::tr("%1 is not inside one of the library's folders.").arg(toText(subfolder)));
    }
    if (!catalog::directoryAt(database, subfolder)) {
        requireDirectory(subfolder);
    }
    catalog::addExclusion(database, subfolder, identityOf(subfolder));
}

void include(Database& database, const Path& subfolder)
{
    if (!catalog::removeExclusion(database, subfolder)) {
        throw Error(QObject::tr("%1 is not excluded.").arg(toText(subfolder)));
    }
}

std::int64_t removeMissing(Database& database, const Path& folder)
{
    const std::vector<catalog::KnownDisappearance> found = disappearancesWithin(database, folder);
    if (found.empty()) {
        throw Error(
            QObject::tr("%1 is not a folder with missing photos. `tinct-cli status` lists those.").arg(toText(folder)));
    }
    std::int64_t photos = 0;
    for (const catalog::KnownDisappearance& known : found) {
        catalog::removeDisappearance(database, known.id);
        photos += known.photos;
    }
    return photos;
}

bool isOnline(Database& database, const Path& folder)
{
    const auto known = catalog::directoryAt(database, folder);
    const auto isStandIn = [&](const catalog::KnownDisappearance& each) {
        if (each.path != folder || !each.disappearance.wasReplaced) {
            return false;
        }
        const catalog::PhotoCounts counts = catalog::countPhotos(database, folder);
        return 2 * counts.offline > counts.all;
    };
    return !known || (known->directory.online && std::ranges::none_of(catalog::disappearances(database), isStandIn));
}

Path spelling(Database& database, const Path& path)
{
    if (path.empty()) {
        throw FileError(path, ENOENT);
    }
    const Path given = (std::filesystem::absolute(path) / "").lexically_normal().parent_path();
    const bool isKnown = catalog::directoryAt(database, given) || isFolder(database, given)
                      || std::ranges::count(catalog::exclusions(database), given) > 0;
    return isKnown ? given : resolved(path);
}

PhotoFilter spelled(Database& database, PhotoFilter filter)
{
    if (!filter.folder.empty()) {
        filter.folder = spelling(database, filter.folder);
    }
    return filter;
}

} // namespace tinct::folderRules
