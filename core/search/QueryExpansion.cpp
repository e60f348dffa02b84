#include "core/search/QueryExpansion.h"

#include "core/base/Parallel.h"
#include "core/features/Votes.h"

#include <algorithm>

namespace tinct {
namespace {

/// A source is a verified result that is searched with. The values were chosen on the sets in docs/matching.md.
struct ExpansionOptions {
    // What it takes to be verified.
    std::size_t fewestInliers = 5;
    float leastWeight = 1.2F;
    float leastCoverage = 0.01F;

    // These bound the time, since each source scans the inverted file.
    int sourcesForObject = 30;
    int sourcesForScene = 10;
    std::size_t checkedPerSource = 50;

    float fullStrength = 0.01F; ///< The votes from which a source is trusted fully.
    float decay = 0.7F;         ///< Of strength, with each step away from the query.
    float mostVotes = 0.02F;    ///< That expansion adds to a result.

    // Against drift from an object to its surroundings.
    float surroundings = 0.5F;       ///< How far they reach on each side, as a share of the query's width or height.
    float leastObjectShare = 0.1F;   ///< Of the inliers, that lie on the object itself.
    float leastSceneOverlap = 0.25F; ///< The share of a source's features that lie on the query, if it is a next view.
};

constexpr ExpansionOptions options;

/// The features of a source that are searched with.
struct SourceQuery {
    LocalFeatures features;
    std::vector<bool> isOnObject; ///< For each feature. The others are of its surroundings.
};

/// Where a region of a source lies in the query. Nothing if it is beyond the homography's horizon.
std::optional<Region> seenInQuery(const Region& region, const QTransform& toQuery)
{
    const bool isInFront = toQuery.m13() * region.x + toQuery.m23() * region.y + toQuery.m33() > 0;
    return isInFront ? std::optional(RegionMap(toQuery)(region)) : std::nullopt;
}

/// Whether a source looks at the query's scene with the camera turned a little: they overlap well, and the query is
/// not a thing within it.
bool isNextView(const LocalFeatures& source, const QTransform& placement, const QRectF& frame)
{
    const QPolygonF outline = placement.map(QPolygonF(frame));
    const auto onQuery = std::ranges::count_if(source.regions, [&](const PackedRegion& packed) {
        const Region region = packed.unpacked();
        return outline.containsPoint({region.x, region.y}, Qt::OddEvenFill);
    });
    const QRectF picture({}, source.size);
    const QMarginsF slack = QMarginsF() + 0.05 * std::min(picture.width(), picture.height());
    return !(picture + slack).contains(outline.boundingRect())
        && static_cast<float>(onQuery) >= options.leastSceneOverlap * static_cast<float>(source.count());
}

SourceQuery queryFrom(const LocalFeatures& source, const QTransform& placement, const ExpansionSeed& seed)
{
    const QRectF frame({}, seed.size);
    const QSizeF reach = frame.size() * options.surroundings;
    const QRectF grown = frame.adjusted(-reach.width(), -reach.height(), reach.width(), reach.height());
    const bool isAllWanted = !seed.isObject && isNextView(source, placement, frame);
    const QTransform toQuery = placement.inverted();

    SourceQuery query{.features = {.size = source.size}};
    for (std::size_t i = 0; i < source.count(); ++i) {
        const std::optional<Region> seen = seenInQuery(source.regions[i].unpacked(), toQuery);
        if (isAllWanted || (seen && grown.contains(seen->x, seen->y))) {
            query.features.words.push_back(source.words[i]);
            query.features.shapes.push_back(source.shapes[i]);
            query.features.colors.push_back(source.colors[i]);
            query.features.regions.push_back(source.regions[i]);
            query.isOnObject.push_back(isAllWanted || frame.contains(seen->x, seen->y));
        }
    }
    return query;
}

/// Surroundings help to find and align an object, but they count only in a photo where the object matches too.
bool showsObject(const SourceQuery& query, const Alignment& alignment)
{
    const auto onObject = std::ranges::count_if(
        alignment.inliers, [&](const FeatureMatch& match) { return query.isOnObject[match.query]; });
    return onObject > 0
        && static_cast<float>(onObject) >= options.leastObjectShare * static_cast<float>(alignment.inliers.size());
}

/// A content that the query or a source has matched.
struct Node {
    float strength = 0;   ///< The votes of the weakest step on the best way to it. Zero until it is verified.
    QTransform placement; ///< Of the query, by that way.
    bool isUsed = false;
    float received = 0;      ///< The votes of all sources.
    float weightedVotes = 0; ///< The same, each by how far its source is trusted.
    std::optional<ContentId> via;
    float viaStrength = 0;

    /// A source that earlier ones have matched well would mostly find the same photos again.
    [[nodiscard]] float novelty() const
    {
        return std::min(strength, options.fullStrength) / (options.fullStrength + received);
    }
};

class Expansion {
public:
    const SearchScope& scope;
    const ExpansionSeed& seed;
    const std::function<LocalFeatures(ContentId)>& featuresOf;
    const FeatureModel& model;
    const Job& job;
    std::map<ContentId, Node> nodes{};

    [[nodiscard]] std::map<ContentId, IndirectEvidence> run()
    {
        for (const VerifiedResult& result : seed.results) {
            nodes[result.content] = {.strength = result.votes, .placement = result.placement};
        }
        float totalTrust = 0;
        for (int left = seed.isObject ? options.sourcesForObject : options.sourcesForScene; left > 0; --left) {
            const std::optional<ContentId> source = nextSource();
            if (!source) {
                break;
            }
            totalTrust += searchWith(*source);
        }
        std::map<ContentId, IndirectEvidence> evidence;
        for (const auto& [content, node] : nodes) {
            const float votes = node.weightedVotes / std::sqrt(std::max(1.0F, totalTrust));
            evidence[content] = {options.mostVotes * votes / (options.mostVotes + votes), node.via};
        }
        return evidence;
    }

private:
    [[nodiscard]] std::optional<ContentId> nextSource() const
    {
        std::optional<ContentId> best;
        std::tuple<float, float, std::uint64_t> bestMerit;
        for (const auto& [content, node] : nodes) {
            if (node.strength > 0 && !node.isUsed) {
                const std::tuple merit(node.novelty(), node.strength, scope.snapshot.colorsOf(content)->tieBreak());
                if (merit > bestMerit) {
                    best = content;
                    bestMerit = merit;
                }
            }
        }
        return best;
    }

    /// The contents with the most votes in the inverted file. Mirror images are left to the direct search.
    [[nodiscard]] std::vector<RankedContent> shortList(const LocalFeatures& query, ContentId source) const
    {
        const std::vector<WordRange>& ranges = scope.snapshot.words;
        std::vector<std::vector<float>> votes(ranges.size());
        parallelFor(ranges.size(), [&](std::size_t i) { votes[i] = ranges[i].segment.vote(query, model, false); });
        TopMatches top(options.checkedPerSource);
        for (std::size_t i = 0; i < ranges.size(); ++i) {
            for (auto id = static_cast<std::size_t>(ranges[i].first); const float vote : votes[i]) {
                const auto content = static_cast<ContentId>(id++);
                if (vote > 0 && top.couldUse(vote) && content != source && scope.allowed.contains(content)) {
                    if (const std::optional<ColorRow> row = scope.snapshot.colorsOf(content)) {
                        top.offer({content, vote, row->tieBreak()});
                    }
                }
            }
        }
        return top.take();
    }

    /// Returns how far the source was trusted, from 0 to 1.
    float searchWith(ContentId content)
    {
        job.throwIfCancelled();
        Node& source = nodes[content];
        source.isUsed = true;
        const SourceQuery query = queryFrom(featuresOf(content), source.placement, seed);
        const std::vector<RankedContent> candidates = shortList(query.features, content);
        std::vector<LocalEvidence> evidence(candidates.size());
        parallelFor(candidates.size(), [&](std::size_t i) {
            evidence[i] = weighEvidence(query.features, featuresOf(candidates[i].content), model);
        });

        const float trust = std::min(1.0F, source.strength / options.fullStrength);
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            const Alignment& alignment = evidence[i].alignment;
            if (alignment.isMirrored || !showsObject(query, alignment)) {
                continue;
            }
            Node& found = nodes[candidates[i].content];
            const float votes = evidence[i].allVotes();
            found.received += votes;
            found.weightedVotes += trust * votes;
            const float strength = options.decay * std::min(source.strength, votes);
            if (strength > found.viaStrength) {
                found.via = content;
                found.viaStrength = strength;
            }
            if (isVerified(alignment) && strength > found.strength) {
                found.strength = strength;
                found.placement = source.placement * alignment.transform;
            }
        }
        return trust;
    }
};

} // namespace

bool isVerified(const Alignment& alignment)
{
    return !alignment.isMirrored && alignment.inliers.size() >= options.fewestInliers
        && alignment.weight >= options.leastWeight && alignment.coverage >= options.leastCoverage
        && alignment.transform.isInvertible();
}

std::map<ContentId, IndirectEvidence> expandQuery(const SearchScope& scope, const ExpansionSeed& seed,
                                                  const std::function<LocalFeatures(ContentId)>& featuresOf,
                                                  const FeatureModel& model, const Job& job)
{
    return Expansion{scope, seed, featuresOf, model, job}.run();
}

} // namespace tinct
