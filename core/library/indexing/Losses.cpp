#include "core/library/indexing/Losses.h"

#include <algorithm>
#include <set>
#include <unordered_set>

namespace tinct {
namespace {

using catalog::KnownFile;
using Subtree = std::span<ComparedDirectory>; ///< A directory, and then those below it.

constexpr int daysKept = 30;

/// People delete whole subfolders of a few photos all the time.
constexpr std::int64_t photosInLargeSubfolder = 20;

const Path& pathOf(const ComparedDirectory& directory)
{
    return directory.known.directory.path;
}

std::int64_t countPhotos(std::span<const KnownFile> files)
{
    return std::ranges::count_if(files, [](const KnownFile& file) { return file.hash.has_value(); });
}

/// Photos that were there at the last scan, and those that have come back since.
struct Tally {
    std::int64_t before = 0;
    std::int64_t lost = 0; ///< Of `before`.
    std::int64_t returned = 0;
};

/// Judges one of the library's folders. Each step takes the files that it has decided on out of the directories' lists.
class LossJudge {
public:
    LossJudge(ComparedFolder folder, Scan& scan)
        : m_folder(std::move(folder))
        , m_scan(scan)
    {
        std::ranges::sort(m_folder.directories, {}, pathOf); // Each is then followed at once by those below it.
    }

    void run(std::span<const catalog::KnownDisappearance> earlier,
             const std::unordered_set<std::int64_t>& newIdentities)
    {
        for (ComparedDirectory& directory : m_folder.directories) {
            removeWhere(directory, [&](const KnownFile& file) { return newIdentities.contains(file.identity); });
            for (const KnownFile& file : directory.returned) {
                m_scan.returnedFiles.push_back(file.id);
                m_partlyReturned.insert(*file.disappearance);
            }
        }
        for (const catalog::KnownDisappearance& known : earlier) {
            review(known);
        }
        keepWhatIsStillMissing();
        forEachSubtree([this](Subtree subtree) { keepIfReplaced(subtree); });
        forEachSubtree([this](Subtree subtree) { keepIfMostVanished(subtree); });
        removeTheRest();
    }

private:
    /// Ends an earlier disappearance if its time is up or its disk is back.
    void review(const catalog::KnownDisappearance& known)
    {
        const auto top = std::ranges::lower_bound(m_folder.directories, known.path, {}, pathOf);
        if (top == m_folder.directories.end() || pathOf(*top) != known.path) {
            return;
        }
        const auto& [directory, wasReplaced, keptUntil] = known.disappearance;
        if (wasReplaced && top->isReplaced() && m_partlyReturned.contains(known.id)) {
            end(known.id); // What it still lacks was lost meanwhile, and is judged like any other loss.
        } else if (keptUntil.isValid() && keptUntil < QDateTime::currentDateTimeUtc()) {
            for (ComparedDirectory& each : m_folder.directories) {
                removeWhere(each, [&](const KnownFile& file) { return file.disappearance == known.id; });
            }
            end(known.id);
        } else if (wasReplaced) {
            m_scan.unwatchable.push_back(known.path); // Nothing tells a watcher that a disk has been mounted.
        }
    }

    void end(catalog::DisappearanceId disappearance) { m_scan.endedDisappearances.push_back(disappearance); }

    void keepWhatIsStillMissing()
    {
        const auto isStillMissing = [this](const KnownFile& file) {
            return file.disappearance && std::ranges::count(m_scan.endedDisappearances, *file.disappearance) == 0;
        };
        for (ComparedDirectory& directory : m_folder.directories) {
            std::erase_if(directory.displaced, isStillMissing);
            if (std::erase_if(directory.vanished, isStillMissing) > 0) {
                keepDirectory(pathOf(directory));
            }
        }
    }

    void forEachSubtree(const std::function<void(Subtree)>& use)
    {
        for (auto top = m_folder.directories.begin(); top != m_folder.directories.end(); ++top) {
            const auto isBelow = [&](const ComparedDirectory& other) { return isWithin(pathOf(other), pathOf(*top)); };
            use({top, std::find_if_not(top, m_folder.directories.end(), isBelow)});
        }
    }

    static Tally tallyOf(Subtree subtree)
    {
        const auto wasPresentPhoto = [](const KnownFile& file) { return file.hash && !file.disappearance; };
        Tally tally;
        for (const ComparedDirectory& directory : subtree) {
            tally.before += directory.known.photos - directory.known.missingPhotos;
            tally.lost += std::ranges::count_if(directory.vanished, wasPresentPhoto)
                        + std::ranges::count_if(directory.displaced, wasPresentPhoto);
            tally.returned += countPhotos(directory.returned);
        }
        return tally;
    }

    /// A directory that is not the one on record, and lacks most of its photos, stands in for it.
    void keepIfReplaced(Subtree subtree)
    {
        if (!subtree.front().isReplaced()) {
            return;
        }
        const Tally tally = tallyOf(subtree);
        // When a disk comes back, the few photos that it hides were strays on its mount point.
        const bool wereStrays = tally.lost <= fewPhotos && tally.returned > 0;
        if (2 * tally.lost > tally.before && !wereStrays) {
            const bool isDiskAway = subtree.front().found == Found::OtherDisk && tally.lost == tally.before;
            keep(subtree, {subtree.front().known.id, true, isDiskAway ? QDateTime() : expiry()});
            m_scan.unwatchable.push_back(pathOf(subtree.front()));
        }
    }

    void keepIfMostVanished(Subtree subtree)
    {
        std::int64_t vanished = 0;
        std::int64_t missingBefore = 0;
        for (const ComparedDirectory& directory : subtree) {
            vanished += countPhotos(directory.vanished);
            missingBefore += std::ranges::count_if(
                directory.vanished, [](const KnownFile& file) { return file.hash && file.disappearance; });
        }
        const Tally tally = tallyOf(subtree);
        const std::int64_t fewest = pathOf(subtree.front()) == m_folder.path ? fewPhotos + 1 : photosInLargeSubfolder;
        if (vanished >= fewest && 2 * vanished > tally.before + tally.returned + missingBefore) {
            const Subtree narrowest = narrowed(subtree);
            keep(narrowest, {narrowest.front().known.id, false, expiry()});
        }
    }

    /// The smallest part that still has all the vanished photos, so that the user is told where they were.
    static Subtree narrowed(Subtree subtree)
    {
        const auto lostPhotos = [](const ComparedDirectory& each) { return countPhotos(each.vanished) > 0; };
        const auto first = std::ranges::find_if(subtree, lostPhotos);
        const auto last = std::find_if(subtree.rbegin(), subtree.rend(), lostPhotos);
        const auto top = std::find_if(std::reverse_iterator(first + 1), subtree.rend(), [&](const auto& each) {
            return isWithin(pathOf(*first), pathOf(each)) && isWithin(pathOf(*last), pathOf(each));
        });
        const auto isBelow = [&](const ComparedDirectory& other) { return isWithin(pathOf(other), pathOf(*top)); };
        return {top.base() - 1, std::find_if_not(last.base(), subtree.end(), isBelow)};
    }

    static QDateTime expiry() { return QDateTime::currentDateTimeUtc().addDays(daysKept); }

    void keep(Subtree subtree, const catalog::Disappearance& disappearance)
    {
        NewDisappearance& added = m_scan.disappearances.emplace_back(NewDisappearance{disappearance});
        for (ComparedDirectory& directory : subtree) {
            if (!directory.vanished.empty()) {
                keepDirectory(pathOf(directory));
            }
            for (std::vector<KnownFile>* files : {&directory.vanished, &directory.displaced}) {
                std::ranges::transform(std::exchange(*files, {}), std::back_inserter(added.files), &KnownFile::id);
            }
        }
    }

    /// With those above it.
    void keepDirectory(Path path)
    {
        while (m_keptDirectories.insert(path).second && path != m_folder.path) {
            path = path.parent_path();
        }
    }

    void removeTheRest()
    {
        for (ComparedDirectory& directory : m_folder.directories) {
            removeWhere(directory, [](const KnownFile&) { return true; });
            if (directory.found != Found::Nothing) {
                continue;
            }
            if (catalog::Directory& kept = directory.known.directory; m_keptDirectories.contains(kept.path)) {
                const bool wasOnline = std::exchange(kept.online, false);
                m_scan.directories.push_back({kept, wasOnline ? std::nullopt : std::optional(directory.known.id)});
            } else {
                m_scan.goneDirectories.push_back(directory.known.id);
            }
        }
    }

    void removeWhere(ComparedDirectory& directory, const std::function<bool(const KnownFile&)>& isGone)
    {
        std::ranges::copy_if(directory.vanished, std::back_inserter(m_scan.goneFiles), isGone);
        std::erase_if(directory.vanished, isGone);
    }

    ComparedFolder m_folder;
    Scan& m_scan;
    std::set<catalog::DisappearanceId> m_partlyReturned;
    std::set<Path> m_keptDirectories; ///< They have missing files at or below them.
};

} // namespace

void judgeLosses(Database& database, std::vector<ComparedFolder> folders, Scan& scan)
{
    const std::vector<catalog::KnownDisappearance> earlier = catalog::disappearances(database);
    const auto hasLosses = [](const ComparedFolder& folder) {
        return std::ranges::any_of(folder.directories, [](const ComparedDirectory& directory) {
            return directory.found != Found::Same || !directory.vanished.empty();
        });
    };
    if (earlier.empty() && std::ranges::none_of(folders, hasLosses)) {
        return;
    }
    std::unordered_set<std::int64_t> newIdentities;
    for (const PendingFile& pending : scan.pending) {
        newIdentities.insert(pending.state.identity);
    }
    newIdentities.erase(0);
    for (ComparedFolder& folder : folders) {
        LossJudge(std::move(folder), scan).run(earlier, newIdentities);
    }
}

} // namespace tinct
