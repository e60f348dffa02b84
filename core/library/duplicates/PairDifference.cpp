#include "core/library/duplicates/PairDifference.h"

#include "core/base/Error.h"
#include "core/library/searching/ExampleRanking.h"
#include "core/search/CloseLook.h"
#include "core/search/Difference.h"
#include "core/search/Kinship.h"
#include "core/search/TransformFit.h"

namespace tinct {

QTransform placementOf(Library& library, ContentId first, ContentId second)
{
    const LocalFeatures one = storedFeatures(library, first);
    const LocalFeatures other = storedFeatures(library, second);
    const Alignment alignment = align(one, other, matchFeatures(one, other, FeatureModel::builtIn()));
    const Kinship kinship = kinshipBetween({one, [&] { return library.thumbnail(first); }},
                                           {other, [&] { return library.thumbnail(second); }}, alignment, 0);
    if (kinship.relation == Relation::SameScene) {
        return betweenUnitSquares(alignment.transform, one.size, other.size);
    }
    return kinship.relation == Relation::Edit ? kinship.placement : QTransform();
}

QImage differenceBetween(Library& library, const Photo& first, const Photo& second, const Job& job)
{
    const auto pixelsOf = [&](const Photo& photo) {
        try {
            return library.readFile(photo.path, closeLookOptions(), job).picture.pixels;
        } catch (const Error&) {
            return library.thumbnail(photo.content);
        }
    };
    return differencePicture(pixelsOf(first), pixelsOf(second), placementOf(library, first.content, second.content));
}

} // namespace tinct
