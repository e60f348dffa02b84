#include "core/library/cleanup/Place.h"

#include "core/imaging/Decode.h"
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

std::vector<std::string> namesIn(const Path& directory, std::error_code& error)
{
    std::vector<std::string> names;
    for (fs::directory_iterator entry(directory, error), end; !error && entry != end; entry.increment(error)) {
        names.push_back(entry->path().filename());
    }
    return names;
}

bool isNamed(const Path& name, std::initializer_list<QStringView> choices)
{
    return std::ranges::count(choices, toText(name).toLower()) > 0;
}

/// Adds the files that people and programs keep beside a directory's photos but in another directory, as relative
/// paths: RAW files in "RAW", the JPEGs of those, and Capture One's settings.
std::vector<std::string> withNamesNearby(const Path& directory, std::vector<std::string> names)
{
    const auto isForRaw = [](const Path& name) {
        return isNamed(name, {u"raw", u"raws", u"dng", u"nef", u"cr2", u"cr3", u"arw"});
    };
    const auto isForJpeg = [](const Path& name) { return isNamed(name, {u"jpg", u"jpgs", u"jpeg", u"jpegs"}); };
    std::error_code ignored;
    std::vector<Path> nearby;
    for (const std::string& name : names) {
        if (isForRaw(name) || isForJpeg(name)) {
            nearby.emplace_back(name);
        } else if (name == "CaptureOne") {
            for (const std::string& inner : namesIn(directory / name, ignored)) {
                nearby.push_back(Path(name) / inner);
            }
        }
    }
    if (isForRaw(directory.filename()) || isForJpeg(directory.filename())) {
        nearby.emplace_back("..");
        for (const std::string& name : namesIn(directory.parent_path(), ignored)) {
            if ((isForRaw(name) || isForJpeg(name)) && name != directory.filename()) {
                nearby.push_back(Path("..") / name);
            }
        }
    }
    for (const Path& other : nearby) {
        for (const std::string& name : namesIn(directory / other, ignored)) {
            if (hasPictureExtension(name) || name.ends_with(".cos")) {
                names.push_back(other / name);
            }
        }
    }
    return names;
}

void addSign(Place& place, const Path& folder, PurposeGuess guess)
{
    switch (guess.purpose) {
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
    if (guess.isCertain) {
        place.spareFolder = folder;
    }
}

} // namespace

/// What one directory's name and entries say, without those above it.
struct Places::Folder {
    PurposeGuess guess;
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
        std::error_code error;
        const std::vector<std::string> names = namesIn(path, error);
        Folder folder{purposeByName(path.filename()), !error, findCompanions(withNamesNearby(path, names))};
        if (folder.guess.purpose == FolderPurpose::Managed || std::ranges::any_of(names, marksManagedFolder)) {
            folder.guess = {FolderPurpose::Managed};
        } else if (std::ranges::count(names, "CACHEDIR.TAG") > 0) { // See the Cache Directory Tagging Specification.
            folder.guess = {FolderPurpose::Cache};
        } else if (const Path first = withoutCopyNumber(path.filename());
                   !first.empty() && fs::is_directory(path.parent_path() / first, error)) {
            folder.guess = {std::max(folder.guess.purpose, FolderPurpose::Backup)};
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
        const PurposeGuess guess = folderAt(folder)->guess;
        // The user's rule for a folder outweighs what the names above it suggest, and a doubt about its own name.
        const bool isOverruled = guess.purpose != FolderPurpose::Managed && !place.keptFolder.empty()
                              && isWithin(place.keptFolder, folder) && (folder != place.keptFolder || !guess.isCertain);
        if (!isOverruled) {
            addSign(place, folder, guess);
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
