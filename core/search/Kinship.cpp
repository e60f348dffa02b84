#include "core/search/Kinship.h"

#include "core/search/PixelComparison.h"
#include "core/search/TransformFit.h"

#include <QLineF>
#include <QMap>

#include <algorithm>

namespace tinct {
namespace {

// Another shot of the scene. Chance alignments between unrelated photos stay below these; see docs/matching.md.
constexpr std::size_t fewestSceneInliers = 10;
constexpr float leastSceneWeight = 2.5F;
constexpr float leastSceneCoverage = 0.03F; ///< More than a signature or a date stamp that both photos carry.
constexpr float leastSceneShare = 0.15F;    ///< Of all matches. Two pages of text share every letter, but in no order.

// The same exposure. Errors are in pixels of the picture that shows the scene smaller.
constexpr std::size_t fewestEditInliers = 6;
constexpr float largestError = 1.0F;   ///< The median over the inliers.
constexpr float largestShear = 0.015F; ///< The cosine of the angle between the mapped axes.
constexpr float frameSlack = 0.006F;   ///< As a share of the frame's side.
constexpr float roughFrameSlack = 0.03F;
constexpr int fewestBlocks = 6;
constexpr float leastEditLikeness = 0.92F;
constexpr float mostChanged = 0.4F;       ///< A caption or a sticker may cover this much of the detail.
constexpr float largestColorShift = 2.8F; ///< What re-encoding does.

// A second shot, zoomed from the same spot, passes for a recolored crop unless the fit has to be this good.
constexpr float largestRecoloredError = 0.4F;
constexpr float largestRecoloredShear = 0.004F;

// A subject that has moved between two frames, where a mark would only have covered something.
constexpr float sureWeight = 0.25F; ///< Chance seldom gives a match this much.
constexpr int fewestMoved = 3;

// A copy.
constexpr float largestBlockShift = 24.0F;
constexpr float leastCopyColorSimilarity = 0.85F;
constexpr std::size_t fewFeatures = 300;

/// Where the query would lie on the result if they were one exposure, and how well the matches bear that out.
struct Overlay {
    QTransform placement; ///< Between unit squares.
    double error = 0;
    double shear = 0;
    QList<QLineF> moves; ///< Sure matches that lie elsewhere, in the query's unit square.
};

double errorOf(const RegionPair& pair, const QTransform& map)
{
    const double zoom = std::max(1.0, std::sqrt(std::abs(map.determinant())));
    return QLineF(map.map(QPointF(pair.from.x, pair.from.y)), {pair.to.x, pair.to.y}).length() / zoom;
}

QList<QLineF> movesAgainst(const QTransform& map, const LocalFeatures& query, const LocalFeatures& result,
                           const Alignment& alignment)
{
    const QTransform fromQuery = unitSquareToPixels(query.size).inverted();
    const QTransform fromResult = map.inverted() * fromQuery;
    QMap<std::uint32_t, QLineF> moves; // One for each place.
    for (const auto* matches : {&alignment.inliers, &alignment.outliers}) {
        for (const FeatureMatch& match : *matches) {
            const RegionPair pair = regionsOf(match, query, result);
            if (match.weight >= sureWeight && match.isMirrored == alignment.isMirrored
                && errorOf(pair, map) > 2 + std::min(pair.from.scale(), pair.to.scale()) / 2) {
                moves[query.regions[match.query].place()] = {fromQuery.map(QPointF(pair.from.x, pair.from.y)),
                                                             fromResult.map(QPointF(pair.to.x, pair.to.y))};
            }
        }
    }
    return moves.values();
}

std::optional<Overlay> fitOverlay(const LocalFeatures& query, const LocalFeatures& result, const Alignment& alignment)
{
    if (alignment.inliers.size() < fewestEditInliers) {
        return std::nullopt;
    }
    std::vector<RegionPair> pairs;
    for (const FeatureMatch& match : alignment.inliers) {
        pairs.push_back(regionsOf(match, query, result));
    }
    QTransform map = alignment.transform;
    for (const float error : {3.0F, 0.75F, 0.5F}) {
        map = fitTransform(pairs, {.guess = map, .typicalError = error, .hasPerspective = false});
    }
    const double shear = std::abs((map.m11() * map.m21() + map.m12() * map.m22()) / map.determinant());
    if (!std::isfinite(shear)) {
        return std::nullopt;
    }
    const auto middle = pairs.begin() + std::ssize(pairs) / 2;
    std::ranges::nth_element(pairs, middle, {}, [&](const RegionPair& pair) { return errorOf(pair, map); });
    return Overlay{betweenUnitSquares(map, query.size, result.size), errorOf(*middle, map), shear,
                   movesAgainst(map, query, result, alignment)};
}

bool staysInFrame(const QTransform& placement)
{
    const QRectF frame(-frameSlack, -frameSlack, 1 + 2 * frameSlack, 1 + 2 * frameSlack);
    return frame.contains(placement.mapRect(QRectF(0, 0, 1, 1)));
}

bool keepsInPlace(const QTransform& placement, QPointF point, double slack)
{
    return QLineF(placement.map(point), point).length() <= slack;
}

/// A crop lies within its original, and a border around it. When each picture shows something that the other does not,
/// the camera has moved, unless the picture was clearly turned about its center.
bool isReframing(const QTransform& placement)
{
    const bool isTurned = std::abs(placement.m12()) > 0.015 && keepsInPlace(placement, {0.5, 0.5}, frameSlack);
    return staysInFrame(placement) || staysInFrame(placement.inverted()) || isTurned;
}

bool isSameFrame(const QTransform& placement, double slack)
{
    return std::ranges::all_of(QPolygonF(QRectF(0, 0, 1, 1)),
                               [&](QPointF corner) { return keepsInPlace(placement, corner, slack); });
}

bool hasSameShape(QSize first, QSize second)
{
    const double ratio = static_cast<double>(first.width()) * second.height() / first.height() / second.width();
    return std::abs(ratio - 1) <= 0.02;
}

/// The overlays that are worth a look at the pixels. Frame on frame comes first, since it is exact where a fit to the
/// features of a tiny or coarse copy is not.
std::vector<Overlay> likelyOverlays(const LocalFeatures& query, const LocalFeatures& result, const Alignment& alignment,
                                    float colorSimilarity)
{
    const std::optional<Overlay> fitted = fitOverlay(query, result, alignment);
    const bool isHardToAlign = std::min(query.count(), result.count()) < fewFeatures;
    std::vector<Overlay> overlays;
    if (fitted && isSameFrame(fitted->placement, roughFrameSlack)) {
        overlays.push_back({.moves = fitted->moves});
    } else if (isHardToAlign && hasSameShape(query.size, result.size) && colorSimilarity >= leastCopyColorSimilarity) {
        overlays.emplace_back();
    }
    if (fitted && fitted->error <= largestError && fitted->shear <= largestShear && isReframing(fitted->placement)
        && !isSameFrame(fitted->placement, frameSlack)) {
        overlays.push_back(*fitted);
    }
    return overlays;
}

/// A subject that moves changes the picture both where it was and where it is. A pattern that repeats does not.
bool hasMovingSubject(const Overlay& overlay, const PixelAgreement& agreement)
{
    const auto hasChanged = [&](QPointF point) {
        return std::ranges::any_of(agreement.changed, [&](const QRectF& block) { return block.contains(point); });
    };
    const auto isMotion = [&](const QLineF& move) { return hasChanged(move.p1()) && hasChanged(move.p2()); };
    return std::ranges::count_if(overlay.moves, isMotion) >= fewestMoved;
}

bool isSameExposure(const Overlay& overlay, const PixelAgreement& agreement)
{
    const bool isExact = overlay.error <= largestRecoloredError && overlay.shear <= largestRecoloredShear;
    return agreement.detailedBlocks >= fewestBlocks && agreement.typical >= leastEditLikeness
        && static_cast<float>(agreement.changed.size()) <= mostChanged * static_cast<float>(agreement.detailedBlocks)
        && !hasMovingSubject(overlay, agreement) && (isExact || agreement.colorShift <= largestColorShift);
}

bool isUnchanged(const PixelAgreement& agreement)
{
    return agreement.changed.empty() && agreement.colorShift <= largestColorShift
        && agreement.worstColorShift <= largestBlockShift;
}

} // namespace

bool showsSameScene(const Alignment& alignment)
{
    float allWeight = alignment.weight;
    for (const FeatureMatch& match : alignment.outliers) {
        allWeight += match.isMirrored == alignment.isMirrored ? match.weight : 0;
    }
    return alignment.inliers.size() >= fewestSceneInliers && alignment.weight >= leastSceneWeight
        && alignment.coverage >= leastSceneCoverage && alignment.weight >= leastSceneShare * allWeight;
}

Kinship kinshipBetween(const PictureEvidence& query, const PictureEvidence& result, const Alignment& alignment,
                       float colorSimilarity)
{
    const std::vector<Overlay> overlays = likelyOverlays(query.features, result.features, alignment, colorSimilarity);
    const QImage first = overlays.empty() ? QImage() : query.pixels();
    const QImage second = overlays.empty() ? QImage() : result.pixels();
    for (const Overlay& overlay : overlays) {
        if (const PixelAgreement agreement = comparePixels(first, second, overlay.placement);
            isSameExposure(overlay, agreement)) {
            const bool isWhole =
                overlay.placement.isIdentity() && hasSameShape(query.features.size, result.features.size);
            return {isWhole && isUnchanged(agreement) ? Relation::Copy : Relation::Edit, overlay.placement};
        }
    }
    return {showsSameScene(alignment) ? Relation::SameScene : Relation::Similar};
}

} // namespace tinct
