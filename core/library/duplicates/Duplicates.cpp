#include "core/library/duplicates/Duplicates.h"

#include "core/base/Parallel.h"
#include "core/catalog/Choices.h"
#include "core/catalog/Decisions.h"
#include "core/catalog/Links.h"
#include "core/catalog/Merits.h"
#include "core/catalog/Photos.h"
#include "core/catalog/Storage.h"
#include "core/index/Snapshot.h"
#include "core/library/cleanup/Choices.h"
#include "core/library/cleanup/PlaceNames.h"
#include "core/library/cleanup/Policy.h"
#include "core/library/duplicates/Keeper.h"

#include <sys/stat.h>

#include <algorithm>
#include <numeric>

namespace tinct {
namespace {

using Indexes = std::span<std::uint32_t>; ///< In a Survey.

/// The contents that have a link or several files, and how they belong together. It has no paths, which take most
/// of a group's memory.
struct Survey {
    struct FileCounts {
        std::size_t held = 0;
        std::size_t wanted = 0;
    };

    std::vector<ContentId> contents;
    std::vector<FileCounts> files; ///< For each content, as is the next.
    std::vector<Kin> kin;
};

Survey survey(Library& library, ReviewKind review, const Job& job)
{
    const Storage::Connection database = library.storage().read();
    const Transaction reading(*database, Transaction::Read);
    const std::vector<PhotoLink> links = catalog::linksFor(*database, review);
    ContentSet involved;
    for (const ContentId content : catalog::contentsOfSeveralFiles(*database)) {
        involved.insert(content);
    }
    for (const PhotoLink& link : links) {
        involved.insert(link.inner);
        involved.insert(link.outer);
    }
    const std::map<ContentHash, catalog::Distinctions> distinctions = catalog::distinctions(*database);
    Survey found;
    std::vector<LinkedContent> contents;
    for (const ContentId content : involved.toVector()) {
        job.throwIfCancelled();
        if (const catalog::HeldContent held = catalog::heldContent(*database, content); held.files > 0) {
            const auto known = distinctions.find(held.hash);
            const catalog::Distinctions decided = known == distinctions.end() ? catalog::Distinctions() : known->second;
            contents.push_back({content, held.hash, held.captured, decided.sides});
            found.contents.push_back(content);
            found.files.push_back({held.files, decided.files});
        }
    }
    found.kin = findFamilies(contents, links);
    return found;
}

/// Sorts indexes by their number in one field of Kin, and returns the runs that have the same.
std::vector<Indexes> splitBy(std::size_t Kin::* field, Indexes indexes, const Survey& found)
{
    const auto numberOf = [&](std::uint32_t index) { return found.kin[index].*field; };
    std::ranges::sort(indexes, {}, [&](std::uint32_t index) { return std::pair(numberOf(index), index); });
    std::vector<Indexes> runs;
    while (!indexes.empty()) {
        const auto isOther = [&](std::uint32_t index) { return numberOf(index) != numberOf(indexes[0]); };
        runs.emplace_back(indexes.begin(), std::ranges::find_if(indexes, isOther));
        indexes = indexes.subspan(runs.back().size());
    }
    return runs;
}

bool isColored(const Snapshot& snapshot, ContentId content)
{
    constexpr int faintestTint = 3; // In Lab, for the mean of a cell.
    const std::optional<ColorRow> colors = snapshot.colorsOf(content);
    return !colors || std::ranges::any_of(colors->segment->layout(colors->row), [](const auto& cells) {
        for (std::size_t i = 0; i < cells.size(); i += 3) {
            if (std::abs(cells[i + 1]) + std::abs(cells[i + 2]) >= faintestTint) {
                return true;
            }
        }
        return false;
    });
}

/// Finds out how old the members are, and which are names of one file: from the disk or, while it is away, from the
/// catalog.
void lookAtFiles(std::vector<GroupMember>& members)
{
    enum Source { Disk, Catalog, Unknown };
    std::map<std::tuple<Source, std::uint64_t, std::uint64_t>, std::vector<GroupMember*>> files;
    for (GroupMember& member : members) {
        const Photo& photo = member.photo;
        member.modified = 1000 * photo.taken.toMSecsSinceEpoch();
        struct stat status = {};
        if (photo.online && ::lstat(photo.path.c_str(), &status) == 0) {
            member.isSymbolicLink = S_ISLNK(status.st_mode);
            if (!member.isSymbolicLink || ::stat(photo.path.c_str(), &status) == 0) {
                member.names = status.st_nlink;
                member.modified = 1'000'000 * status.st_mtim.tv_sec + status.st_mtim.tv_nsec / 1000;
                files[{Disk, status.st_dev, status.st_ino}].push_back(&member);
                continue;
            }
        }
        member.photo.online = false; // It may have gone since the last scan, and must then be no keeper.
        files[{photo.identity != 0 ? Catalog : Unknown, photo.identity != 0 ? photo.identity : qToUnderlying(photo.id),
               0}]
            .push_back(&member);
    }
    for (const auto& [key, names] : files) {
        for (GroupMember* member : names) {
            member->file = qToUnderlying(names.front()->photo.id);
            member->isLinkedTo = names.size() > 1;
            member->names = std::get<Source>(key) == Disk ? member->names : names.size();
        }
    }
}

/// Makes groups of a survey, as the files are now.
class Grouper {
public:
    Grouper(Library& library, ReviewKind review, const Job& job)
        : m_library(library)
        , m_job(job)
        , m_snapshot(library.snapshot(job))
        , m_found(survey(library, review, job))
        , m_indexes(m_found.contents.size())
        , m_choices(catalog::choices(*library.storage().read(), review))
        , m_places(cleanupRules(library))
    {
        std::iota(m_indexes.begin(), m_indexes.end(), 0U);
    }

    std::vector<PhotoGroup> duplicates()
    {
        std::vector<Indexes> families = splitBy(&Kin::family, m_indexes, m_found);
        std::erase_if(families, [this](Indexes family) {
            const auto [held, wanted] = m_found.files[family[0]];
            return family.size() == 1 && held <= std::max<std::size_t>(1, wanted);
        });
        return groupsOf(families, &Grouper::familyGroup);
    }

    std::vector<PhotoGroup> similarShots()
    {
        return groupsOf(splitBy(&Kin::series, m_indexes, m_found), &Grouper::seriesGroup);
    }

private:
    /// On all cores, which also keeps several requests to a network share under way.
    std::vector<PhotoGroup> groupsOf(std::span<const Indexes> all,
                                     PhotoGroup (Grouper::*make)(Database&, Indexes) const)
    {
        constexpr std::size_t groupsPerTask = 256;
        std::vector<PhotoGroup> groups(all.size());
        parallelFor((all.size() + groupsPerTask - 1) / groupsPerTask, [&](std::size_t task) {
            const Storage::Connection database = m_library.storage().read();
            const Transaction reading(*database, Transaction::Read);
            for (std::size_t i = task * groupsPerTask; i < std::min((task + 1) * groupsPerTask, all.size()); ++i) {
                m_job.throwIfCancelled();
                groups[i] = (this->*make)(*database, all[i]);
                if (groups[i].members.size() > 1) {
                    restoreChoices(groups[i], m_choices);
                    applyPolicy(groups[i]);
                }
            }
        });
        std::erase_if(groups, [](const PhotoGroup& group) { return group.members.size() < 2; });
        return groups;
    }

    /// All files of one family. There may be just one, or none if they have left the library since the survey.
    PhotoGroup familyGroup(Database& database, Indexes family) const
    {
        PhotoGroup group;
        for (const std::uint32_t index : family) {
            const Kin& kin = m_found.kin[index];
            const bool hasColor = isColored(*m_snapshot, m_found.contents[index]);
            const catalog::Merit merit = catalog::meritOf(database, m_found.contents[index]);
            for (const Photo& photo : catalog::photosOf(database, m_found.contents[index])) {
                group.members.push_back({.photo = photo, // A copy of a path has no spare room.
                                         .place = photo.online ? m_places.at(photo.path.parent_path())
                                                               : m_places.offline(photo.path.parent_path()),
                                         .family = kin.family,
                                         .version = kin.version,
                                         .originality = merit.originality,
                                         .sharpness = merit.sharpness,
                                         .isWhole = kin.isWhole,
                                         .isColored = hasColor,
                                         .isCutShort = kin.isCutShort,
                                         .mayBeDamaged = kin.mayBeDamaged,
                                         .isPartialDownload = isPartialDownload(photo.path.filename()),
                                         .file = static_cast<std::size_t>(photo.id),
                                         .isWantedTwice = m_found.files[index].wanted > 1});
            }
        }
        lookAtFiles(group.members);
        if (group.members.size() > 1) {
            suggestKeeper(group);
        }
        return group;
    }

    /// The keeper of each family, if there are several.
    PhotoGroup seriesGroup(Database& database, Indexes series) const
    {
        const std::vector<Indexes> families = splitBy(&Kin::family, series, m_found);
        if (families.size() < 2) {
            return {};
        }
        const bool isOneExposure = std::ranges::all_of(series, [&](std::uint32_t index) {
            return m_found.kin[index].exposure == m_found.kin[series[0]].exposure;
        });
        PhotoGroup group{isOneExposure ? PhotoGroup::Kind::RawPair : PhotoGroup::Kind::SimilarShots};
        for (const Indexes family : families) {
            if (PhotoGroup copies = familyGroup(database, family); !copies.members.empty()) {
                group.members.emplace_back(std::move(copies.members[0])).isWhole = true;
            }
        }
        if (group.members.size() > 1) {
            suggestKeeper(group);
        }
        return group;
    }

    Library& m_library;
    const Job& m_job;
    std::shared_ptr<const Snapshot> m_snapshot;
    Survey m_found;
    std::vector<std::uint32_t> m_indexes;
    std::multimap<ContentHash, FileChoice> m_choices;
    mutable Places m_places;
};

/// By falling key, and then by the keeper's path.
template <typename Key>
std::vector<PhotoGroup> sorted(std::vector<PhotoGroup> groups, Key keyOf)
{
    std::vector<std::tuple<std::int64_t, std::string_view, PhotoGroup*>> order;
    order.reserve(groups.size());
    for (PhotoGroup& group : groups) {
        order.emplace_back(-keyOf(group), group.members[0].photo.path.native(), &group);
    }
    std::ranges::sort(order);
    std::vector<PhotoGroup> result(groups.size());
    std::ranges::transform(order, result.begin(), [](auto& entry) { return std::move(*std::get<PhotoGroup*>(entry)); });
    return result;
}

} // namespace

std::vector<PhotoGroup> duplicateGroups(Library& library, const Job& job)
{
    std::vector<PhotoGroup> groups = Grouper(library, ReviewKind::Duplicates, job).duplicates();
    return sorted(std::move(groups), [](const PhotoGroup& group) { return group.reclaimableBytes(); });
}

std::vector<PhotoGroup> similarShotGroups(Library& library, const Job& job)
{
    std::vector<PhotoGroup> groups = Grouper(library, ReviewKind::SimilarShots, job).similarShots();
    return sorted(std::move(groups),
                  [](const PhotoGroup& group) { return group.members[0].photo.taken.toSecsSinceEpoch(); });
}

} // namespace tinct
