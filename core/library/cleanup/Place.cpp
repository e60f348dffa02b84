#include "core/library/cleanup/Place.h"

#include "core/library/cleanup/PlaceNames.h"

#include <sys/stat.h>

#include <algorithm>

namespace tinct {
namespace {

namespace fs = std::filesystem;

/// The entry under `key`, which `make` makes if there is none. Other threads are not held up meanwhile.
template <typename Value, typename Make>
std::shared_ptr<const Value> cached(std::map<std::string, std::shared_ptr<const Value>>& cache, std::mutex& mutex,
                                    const Path& key, Make make)
{
    std::unique_lock lock(mutex);
    if (const auto found = cache.find(key.native()); found != cache.end()) {
        return found->second;
    }
    lock.unlock();
    auto made = std::make_shared<const Value>(make());
    lock.lock();
    return cache.emplace(key.native(), std::move(made)).first->second;
}

void addSign(Place& place, const Path& folder, FolderPurpose purpose)
{
    switch (purpose) {
    case FolderPurpose::Organized:
        return;
    case FolderPurpose::Managed:
        ++place.signs.unsafe;
        place.managedFolder = place.unsafeFolder = folder;
        return;
    case FolderPurpose::Cache:
        ++place.signs.unsafe;
        place.unsafeFolder = folder;
        break;
    case FolderPurpose::Download:
        ++place.signs.downloads;
        break;
    case FolderPurpose::Backup:
        ++place.signs.backups;
        break;
    }
    place.spareFolder = folder;
}

} // namespace

/// What one directory's name and entries say, without those above it.
struct Places::Folder {
    FolderPurpose purpose = FolderPurpose::Organized;
    bool isReadable = true;
    std::map<std::string, Companions> companions;
};

const Companions& Place::companionsOf(const Path& photo) const
{
    static const Companions none;
    const auto found = companions.empty() ? companions.end() : companions.find(photo.filename());
    return found == companions.end() ? none : found->second;
}

bool isBetterPlace(const Place& first, const Place& second)
{
    // The spare folder comes before the directory, so that of two backups one stays whole with all its subfolders.
    const auto rank = [](const Place& place) {
        return std::tuple(place.signs.unsafe, -std::ssize(place.keptFolder.native()), place.signs, !place.isProtected,
                          std::string_view(place.spareFolder.native()), std::string_view(place.directory.native()));
    };
    return rank(first) < rank(second);
}

Places::Places(std::vector<CleanupRule> rules)
    : m_rules(std::move(rules))
{
    for (CleanupRule& rule : m_rules) {
        rule.folder = resolved(rule.folder);
    }
}

std::shared_ptr<const Place> Places::at(const Path& directory)
{
    return cached(m_places, m_mutex, directory, [&] { return assess(directory); });
}

std::shared_ptr<const Place> Places::offline(const Path& directory)
{
    return cached(m_places, m_mutex, directory, [&] { return Place{.directory = directory, .isReadable = false}; });
}

std::shared_ptr<const Places::Folder> Places::folderAt(const Path& path)
{
    return cached(m_folders, m_mutex, path, [&] {
        std::vector<std::string> names;
        std::error_code error;
        for (fs::directory_iterator entry(path, error), end; !error && entry != end; entry.increment(error)) {
            names.push_back(entry->path().filename());
        }
        Folder folder{purposeByName(path.filename()), !error, findCompanions(names)};
        if (std::ranges::any_of(names, marksManagedFolder)) {
            folder.purpose = FolderPurpose::Managed;
        } else if (std::ranges::count(names, "CACHEDIR.TAG") > 0) { // See the Cache Directory Tagging Specification.
            folder.purpose = std::max(folder.purpose, FolderPurpose::Cache);
        } else if (const Path first = withoutCopyNumber(path.filename());
                   !first.empty() && fs::is_directory(path.parent_path() / first, error)) {
            folder.purpose = std::max(folder.purpose, FolderPurpose::Backup);
        }
        return folder;
    });
}

Place Places::assess(const Path& directory)
{
    Place place{.directory = resolved(directory)};
    const std::shared_ptr<const Folder> own = folderAt(place.directory);
    struct stat status = {};
    place.isReadable = own->isReadable && ::stat(place.directory.c_str(), &status) == 0;
    place.disk = status.st_dev;
    place.companions = own->companions;
    applyRules(place, directory);

    Path folder;
    for (const Path& name : place.directory) {
        folder /= name;
        const FolderPurpose purpose = folderAt(folder)->purpose;
        // The user's rule for a folder outweighs what the names above that folder suggest.
        const bool isOverruled = purpose != FolderPurpose::Managed && !place.keptFolder.empty()
                              && folder != place.keptFolder && isWithin(place.keptFolder, folder);
        if (!isOverruled) {
            addSign(place, folder, purpose);
        }
    }
    return place;
}

void Places::applyRules(Place& place, const Path& directory) const
{
    for (const auto& [folder, kind] : m_rules) {
        if (kind == CleanupRule::Kind::NeverRemove) { // It also covers what links in that folder lead to.
            place.isProtected |= isWithin(place.directory, folder) || isWithin(directory, folder);
        } else if (isWithin(place.directory, folder) && folder.native().size() > place.keptFolder.native().size()) {
            place.keptFolder = folder;
        }
    }
}

} // namespace tinct
