#include "core/library/searching/Explanation.h"

#include "core/library/searching/ExampleRanking.h"
#include "core/search/Kinship.h"
#include "core/search/MetricRanking.h"

namespace tinct {
namespace {

constexpr double drawnRadius = 3; ///< In units of a region's scale: the blob itself, without the context around it.

/// From the unit square of what was searched for to that of the whole example.
QTransform regionToWhole(const Example& example)
{
    if (example.region.isNull()) {
        return {};
    }
    const QRectF region = example.region;
    return QTransform(region.width(), 0, 0, region.height(), region.x(), region.y())
         * QTransform::fromScale(1.0 / example.size.width(), 1.0 / example.size.height());
}

QTransform ellipseOf(const Region& region, QSize pictureSize)
{
    return QTransform::fromScale(drawnRadius, drawnRadius) * frameOf(region)
         * unitSquareToPixels(pictureSize).inverted();
}

} // namespace

Explanation explainMatch(Library& library, const Example& example, const SearchResult& result,
                         const MatchOptions& options, const Job& job)
{
    const std::shared_ptr<const Snapshot> snapshot = library.snapshot(job);
    // Features are shown even for a search by color, to which they add nothing.
    const DescribedExample query = describeExample(example, snapshot->palette, {.isExpanded = options.isExpanded});
    const LocalFeatures& features = query.rankingFeatures();
    const LocalFeatures stored = storedFeatures(library, result.photo.content);
    const std::optional<ColorRow> colors = snapshot->colorsOf(result.photo.content);
    const float similarity =
        colors ? MetricSimilarity(query.colors, options.metric, snapshot->palette)(colors->signature()) : 0;
    const auto [votes, geometryVotes, alignment] = weighEvidence(features, stored, FeatureModel::builtIn());
    const ScoreParts parts = scoreParts(similarity, votes, geometryVotes, query.usable(subjectWeightOf(options)));

    // Past the short list a score is an estimate, which may be a little lower than the full comparison.
    const float share = parts.total() > result.score ? result.score / parts.total() : 1;
    Explanation explanation{.color = share * parts.color,
                            .features = share * parts.features,
                            .geometry = share * parts.geometry,
                            .others = std::max(0.0F, result.score - parts.total()),
                            .colorSimilarity = similarity};
    for (const FeatureMatch& match : alignment.inliers) {
        const RegionPair pair = regionsOf(match, features, stored);
        explanation.matches.push_back({ellipseOf(pair.from, features.size) * regionToWhole(example),
                                       ellipseOf(pair.to, stored.size), match.weight});
    }
    const Alignment strict = // As for the relation.
        align(query.features, stored, matchFeatures(query.features, stored, FeatureModel::builtIn()));
    if (showsSameScene(strict)) {
        explanation.outline =
            betweenUnitSquares(strict.transform, query.features.size, stored.size).map(QPolygonF(QRectF(0, 0, 1, 1)));
        explanation.isMirrored = strict.isMirrored;
    }
    return explanation;
}

} // namespace tinct
