#include "core/library/duplicates/Merits.h"

#include "core/base/Error.h"
#include "core/base/Parallel.h"
#include "core/catalog/Merits.h"
#include "core/catalog/Storage.h"
#include "core/library/duplicates/ContentFiles.h"
#include "core/library/duplicates/Duplicates.h"
#include "core/search/Sharpness.h"

namespace tinct {
namespace {

/// `measure` takes a Photo, and `save` stores what that returned.
template <typename Value, typename Measure>
std::int64_t measureAll(Library& library, std::span<const ContentId> contents, const QString& activity, const Job& job,
                        Measure measure, void (*save)(Database&, ContentId, Value))
{
    std::atomic<std::int64_t> measured = 0;
    if (contents.empty() || library.storage().read()->isReadOnly()) {
        return 0;
    }
    parallelFor(contents.size(), job, activity, [&](std::size_t i) {
        std::optional<Value> value;
        try {
            if (const std::optional<Photo> photo = onlineFileOf(library, contents[i])) {
                value = measure(*photo);
            }
        } catch (const Error&) { // The file has changed or gone since the last scan, and the next one will say so.
        }
        if (value) {
            save(*library.storage().write(), contents[i], *value);
            ++measured;
        }
    });
    return measured;
}

} // namespace

std::int64_t measureOriginality(Library& library, const Job& job)
{
    const auto measure = [&](const Photo& photo) { return inventoryAsIndexed(library, photo, {job.stop}).originality; };
    const std::vector<ContentId> contents = catalog::contentsNeedingOriginality(*library.storage().read());
    return measureAll(library, contents, QObject::tr("Looking for the cameras' originals"), job, measure,
                      catalog::saveOriginality);
}

std::int64_t measureSharpness(Library& library, const Job& job)
{
    std::vector<ContentId> contents;
    for (const PhotoGroup& group : similarShotGroups(library, job)) {
        for (const GroupMember& member : group.members) {
            if (group.kind == PhotoGroup::Kind::SimilarShots
                && !catalog::hasSharpness(*library.storage().read(), member.photo.content)) {
                contents.push_back(member.photo.content);
            }
        }
    }
    const auto measure = [&](const Photo& photo) {
        return sharpnessOf(readAsIndexed(library, photo, sharpnessOptions(), {job.stop}).pixels);
    };
    return measureAll(library, contents, QObject::tr("Finding the sharpest shots"), job, measure,
                      catalog::saveSharpness);
}

} // namespace tinct
