#include "core/library/cleanup/LastCheck.h"

#include "core/base/Files.h"
#include "core/base/InputFile.h"
#include "core/base/Parallel.h"
#include "core/library/cleanup/Choices.h"
#include "core/library/cleanup/PlaceNames.h"
#include "core/library/cleanup/Policy.h"
#include "core/library/duplicates/ContentFiles.h"
#include "core/search/CloseLook.h"

#include <algorithm>

namespace tinct {
namespace {

namespace fs = std::filesystem;

bool haveSameBytes(const Path& first, const Path& second)
{
    bool areSame = true;
    forEachPairOfPieces(first, second,
                        [&](ByteView one, ByteView other) { return areSame = std::ranges::equal(one, other); });
    return areSame;
}

} // namespace

NotACopy::NotACopy()
    : Error(QObject::tr("Seen in detail, it differs from the one to keep, so it is now listed as an edit."))
{
}

bool isSymbolicLink(const Path& path)
{
    std::error_code ignored;
    return fs::is_symlink(fs::symlink_status(path, ignored));
}

LastCheck::LastCheck(Library& library, std::span<const Removal> removals, const Job& job)
    : m_library(library)
    , m_job(job)
    , m_places(cleanupRules(library))
{
    for (const Removal& removal : removals) {
        m_removals.emplace(removal.photo.path.native(), &removal);
        m_keepers.insert(removal.keeper.path.native());
    }
}

std::vector<const Removal*> LastCheck::withPartners(const Removal& removal)
{
    std::vector<const Removal*> all{&removal};
    for (std::size_t next = 0; next < all.size(); ++next) {
        const Path& path = all[next]->photo.path;
        for (const std::string& name : m_places.at(path.parent_path())->companionsOf(path).partners) {
            const auto partner = m_removals.find((path.parent_path() / name).lexically_normal().native());
            if (partner == m_removals.end()) {
                throw Error(QObject::tr("It belongs with %1, and the two only go together.").arg(toText(name)));
            }
            if (std::ranges::count(all, partner->second) == 0) {
                all.push_back(partner->second);
            }
        }
    }
    return all;
}

void LastCheck::check(const Removal& removal)
{
    checkFiles(removal);
    checkPolicy(removal);
    checkBytes(removal);
}

bool LastCheck::isKeeperThere(const Removal& removal)
{
    try { // It reads the file, because a network share may answer a mere look from its cache.
        return !InputFile(removal.keeper.path).read(0, 1).empty();
    } catch (const Error&) {
        return false;
    }
}

void LastCheck::checkFiles(const Removal& removal)
{
    const Path& path = removal.photo.path;
    if (m_keepers.contains(path.native())) {
        throw Error(QObject::tr("It is the one to keep."));
    }
    if (!isKeeperThere(removal) || m_trashes.contain(resolved(removal.keeper.path))) {
        throw Error(QObject::tr("The one to keep is offline or gone: %1").arg(toText(removal.keeper.path)));
    }
    if (isSymbolicLink(path)) {
        return;
    }
    if (std::error_code ignored; fs::equivalent(path, removal.keeper.path, ignored)) {
        throw Error(explanation(Hold::SameFile));
    }
    for (const Path& link : linksTo(removal.photo.content)) {
        if (isSymbolicLink(link) && resolved(link) == resolved(path)) {
            throw Error(QObject::tr("A link leads to it: %1").arg(toText(link)));
        }
    }
}

GroupMember LastCheck::memberOf(const Photo& photo, std::size_t file)
{
    return {.photo = photo,
            .place = m_places.at(photo.path.parent_path()),
            .isSymbolicLink = isSymbolicLink(photo.path),
            .isPartialDownload = isPartialDownload(photo.path.filename()),
            .file = file};
}

void LastCheck::checkPolicy(const Removal& removal)
{
    const GroupMember member = memberOf(removal.photo, 0);
    GroupMember keeper = memberOf(removal.keeper, 1);
    keeper.choice.kind = Choice::Kind::Keeper; // The user has confirmed which of the two folders is to keep it.
    const Hold hold =
        removal.tier == Tier::ByHand ? barrierBetween(member, keeper) : reservationBetween(member, keeper);
    if (hold != Hold::None) {
        throw Error(explanation(hold));
    }
    if (member.place->companionsOf(removal.photo.path).sidecars != removal.sidecars) {
        throw Error(QObject::tr("Its companions have changed since it was marked."));
    }
}

/// The symbolic links among a content's files. It may have thousands, so they are looked at once.
const std::vector<Path>& LastCheck::linksTo(ContentId content)
{
    const auto [links, isNew] = m_links.try_emplace(content);
    for (const Photo& photo : isNew ? m_library.photosOf(content) : std::vector<Photo>()) {
        if (photo.online && isSymbolicLink(photo.path)) {
            links->second.push_back(photo.path);
        }
    }
    return links->second;
}

void LastCheck::checkBytes(const Removal& removal)
{
    const std::array photos{&removal.keeper, &removal.photo};
    if (removal.photo.hash == removal.keeper.hash) {
        // Equal hashes are no proof, as files can be made to have them. Equal bytes are, even if both have changed.
        if (!haveSameBytes(removal.photo.path, removal.keeper.path)) {
            throw Error(QObject::tr("It or the one to keep has changed since it was indexed."));
        }
    } else if (removal.tier == Tier::ByHand && removal.relation == Relation::Copy) {
        std::array<QImage, 2> pixels;
        parallelFor(photos.size(), [&](std::size_t i) {
            pixels[i] = readAsIndexed(m_library, *photos[i], closeLookOptions(), {m_job.stop}).pixels;
        });
        if (differInDetail(pixels[0], pixels[1])) {
            throw NotACopy();
        }
    } else {
        for (const Photo* photo : photos) {
            requireUnchanged(*photo, hashOfFile(photo->path));
        }
    }
}

} // namespace tinct
