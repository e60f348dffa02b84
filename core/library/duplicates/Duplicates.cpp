#include "core/library/duplicates/Duplicates.h"

#include "core/catalog/Decisions.h"
#include "core/catalog/Links.h"
#include "core/catalog/Photos.h"
#include "core/catalog/Storage.h"
#include "core/index/Snapshot.h"
#include "core/library/duplicates/Keeper.h"

#include <sys/stat.h>

#include <algorithm>

namespace tinct {
namespace {

/// The contents that have a link or several files, and their places among each other.
struct Survey {
    std::vector<LinkedContent> contents;
    std::vector<std::vector<Photo>> files; ///< For each content, as are the next two.
    std::vector<std::size_t> wantedFiles;
    std::vector<Kin> kin;
    std::vector<PhotoLink> links;
};

Survey survey(Library& library, LinkKind lastKind, const Job& job)
{
    const Storage::Connection database = library.storage().read();
    const Transaction reading(*database, Transaction::Read);
    Survey found{.links = catalog::linksUpTo(*database, lastKind)};
    ContentSet involved;
    for (const ContentId content : catalog::contentsOfSeveralFiles(*database)) {
        involved.insert(content);
    }
    for (const PhotoLink& link : found.links) {
        involved.insert(link.inner);
        involved.insert(link.outer);
    }
    std::map<ContentHash, catalog::Distinctions> distinctions = catalog::distinctions(*database);
    for (const ContentId content : involved.toVector()) {
        job.throwIfCancelled();
        if (std::vector<Photo> files = catalog::photosOf(*database, content); !files.empty()) {
            auto decided = distinctions.extract(files[0].hash);
            found.contents.push_back(
                {content, files[0].hash, files[0].info.captured, decided ? decided.mapped().sides : Sides()});
            found.wantedFiles.push_back(decided ? decided.mapped().files : 0);
            found.files.push_back(std::move(files));
        }
    }
    found.kin = findFamilies(found.contents, found.links);
    return found;
}

/// Places in the survey, by their number in one field of Kin.
std::map<std::size_t, std::vector<std::size_t>> placesBy(const Survey& found, std::size_t Kin::* field)
{
    std::map<std::size_t, std::vector<std::size_t>> places;
    for (std::size_t place = 0; place < found.kin.size(); ++place) {
        places[found.kin[place].*field].push_back(place);
    }
    return places;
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

/// All files of one family, which may be just one.
PhotoGroup familyGroup(Survey& found, std::span<const std::size_t> places, const Snapshot& snapshot)
{
    PhotoGroup group;
    for (const std::size_t place : places) {
        const Kin& kin = found.kin[place];
        const bool hasColor = isColored(snapshot, found.contents[place].id);
        for (Photo& photo : found.files[place]) {
            const auto file = static_cast<std::size_t>(photo.id);
            group.members.push_back({std::move(photo), kin.family, kin.version, kin.isWhole, hasColor, file});
            group.members.back().isWantedTwice = found.wantedFiles[place] > 1;
        }
    }
    if (group.members.size() > 1) {
        lookAtFiles(group.members);
        chooseKeeper(group);
    }
    return group;
}

template <typename Key>
void sortGroups(std::vector<PhotoGroup>& groups, Key keyOf)
{
    std::multimap<std::pair<std::int64_t, std::string>, PhotoGroup> sorted;
    for (PhotoGroup& group : groups) {
        std::pair key{-keyOf(group), group.members[0].photo.path.native()};
        sorted.emplace(std::move(key), std::move(group));
    }
    std::ranges::transform(sorted, groups.begin(), [](auto& entry) { return std::move(entry.second); });
}

DecisionId decide(Library& library, const std::map<ContentHash, catalog::Distinction>& byHash)
{
    std::vector<catalog::Distinction> distinctions;
    for (const auto& [hash, distinction] : byHash) {
        distinctions.push_back(distinction);
    }
    DecisionId decision{};
    library.storage().change([&](Database& database) { decision = catalog::addDecision(database, distinctions); });
    return decision;
}

} // namespace

std::vector<PhotoGroup> duplicateGroups(Library& library, const Job& job)
{
    const std::shared_ptr<const Snapshot> snapshot = library.snapshot(job);
    Survey found = survey(library, LinkKind::Inset, job);
    std::vector<PhotoGroup> groups;
    for (const auto& [family, places] : placesBy(found, &Kin::family)) {
        job.throwIfCancelled();
        if (places.size() > 1
            || found.files[places[0]].size() > std::max<std::size_t>(1, found.wantedFiles[places[0]])) {
            groups.push_back(familyGroup(found, places, *snapshot));
        }
    }
    sortGroups(groups, [](const PhotoGroup& group) { return group.reclaimableBytes(); });
    return groups;
}

std::vector<PhotoGroup> similarShotGroups(Library& library, const Job& job)
{
    const std::shared_ptr<const Snapshot> snapshot = library.snapshot(job);
    Survey found = survey(library, LinkKind::RawPair, job);
    std::map<std::size_t, std::vector<std::vector<std::size_t>>> series;
    for (auto& [family, places] : placesBy(found, &Kin::family)) {
        series[found.kin[places[0]].series].push_back(std::move(places));
    }
    std::vector<PhotoGroup> groups;
    for (const auto& [number, families] : series) {
        job.throwIfCancelled();
        if (families.size() < 2) {
            continue;
        }
        PhotoGroup& group = groups.emplace_back(PhotoGroup{PhotoGroup::Kind::RawPair});
        for (const std::vector<std::size_t>& places : families) {
            group.members.push_back(std::move(familyGroup(found, places, *snapshot).members.front()));
            group.members.back().isWhole = true;
            if (found.kin[places[0]].exposure != found.kin[families[0][0]].exposure) {
                group.kind = PhotoGroup::Kind::SimilarShots;
            }
        }
        chooseKeeper(group);
    }
    sortGroups(groups, [](const PhotoGroup& group) { return group.members[0].photo.taken.toSecsSinceEpoch(); });
    return groups;
}

DecisionId markDistinct(Library& library, std::span<const Photo> photos)
{
    std::map<ContentHash, catalog::Distinction> byHash;
    for (const Photo& photo : photos) {
        const catalog::Distinction first{photo.hash, static_cast<int>(byHash.size())};
        ++byHash.try_emplace(photo.hash, first).first->second.files;
    }
    return decide(library, byHash);
}

DecisionId markDistinct(Library& library, const Photo& photo, std::span<const Photo> others)
{
    std::map<ContentHash, catalog::Distinction> byHash{{photo.hash, {photo.hash, 0, 1}}};
    for (const Photo& other : others) {
        if (other.hash == photo.hash) {
            ++byHash[photo.hash].files;
        }
        byHash.try_emplace(other.hash, catalog::Distinction{other.hash, 1});
    }
    return decide(library, byHash);
}

int forgetDistinctions(Library& library, std::optional<DecisionId> decision)
{
    int count = 0;
    if (library.storage().exists()) {
        library.storage().change([&](Database& database) { count = catalog::removeDecisions(database, decision); });
    }
    return count;
}

} // namespace tinct
