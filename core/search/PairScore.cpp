#include "core/search/PairScore.h"

#include <algorithm>

namespace tinct {
namespace {

/// What the matches of two pictures count for. The values were chosen on the sets in docs/matching.md.
struct EvidenceOptions {
    float anyMatch = 0.5F;
    float uprightMatch = 3; ///< Most pairs of photos are held the same way up, and at a like distance.
    float turnWidth = 0.7F; ///< Radians.
    float zoomWidth = 2;    ///< Octaves.
    float inlier = 5;
    float turnedInlier = 0.6F; ///< What is left of that if it is not upright at all.

    float inlierCount = 1;         ///< For each inlier whatever its codes, so that good geometry counts in any light.
    std::size_t chanceInliers = 3; ///< So many are not counted, since unrelated photos have them too.
};

constexpr EvidenceOptions options;

constexpr float chanceVotes = 7.5e-5F; ///< About what two unrelated photos give each other.
constexpr float fullEvidence = 11.5F;  ///< The logarithm of the most votes that a photo gives itself, over chance.
constexpr float colorWorth = 4.5F;     ///< Equal colors against none in common, on that same scale.

/// Weak geometric consistency (Jégou, Douze and Schmid 2008) with a prior on no turn and no zoom: from 1 toward 0.
float uprightness(const RegionPair& pair)
{
    const auto& [from, to] = pair;
    const float turn =
        std::atan2(from.ux * to.uy - from.uy * to.ux, from.ux * to.ux + from.uy * to.uy) / options.turnWidth;
    const float zoom = std::log2((to.scale() + 0.01F) / (from.scale() + 0.01F)) / options.zoomWidth;
    return std::exp(-turn * turn - zoom * zoom);
}

} // namespace

LocalEvidence weighEvidence(const LocalFeatures& query, const LocalFeatures& result, const FeatureModel& model)
{
    static const VoteTable byShape({.colorFloor = 1});
    static const VoteTable byColor; // Used with a shape distance of 0, which leaves the weight of the colors.
    const auto voteOf = [&](const FeatureMatch& match) {
        return match.weight * byColor(0, query.colors[match.query], result.colors[match.result]);
    };
    const std::vector<FeatureMatch> matches = matchFeatures(query, result, model, byShape);
    Alignment alignment = align(query, result, matches);

    float votes = 0;
    float geometryVotes = 0;
    for (const FeatureMatch& match : matches) {
        if (match.isMirrored == alignment.isMirrored) {
            votes += options.anyMatch * voteOf(match);
        }
        if (!match.isMirrored) {
            geometryVotes += options.uprightMatch * voteOf(match) * uprightness(regionsOf(match, query, result));
        }
    }
    for (const FeatureMatch& match : alignment.inliers) {
        const float upright = match.isMirrored ? 0 : uprightness(regionsOf(match, query, result));
        geometryVotes += options.inlier * voteOf(match) * std::lerp(options.turnedInlier, 1.0F, upright);
    }
    const std::size_t counted = std::max(alignment.inliers.size(), options.chanceInliers) - options.chanceInliers;
    geometryVotes += options.inlierCount * static_cast<float>(counted);

    const float scale = voteScale(query.count()) * voteScale(result.count());
    return {scale * votes, scale * geometryVotes, std::move(alignment)};
}

ScoreParts scoreParts(float colorSimilarity, float votes, float geometryVotes, float subjectWeight)
{
    const float colorWeight = (1 - subjectWeight) * colorWorth;
    const float scale = 1 / (subjectWeight * fullEvidence + colorWeight);
    const auto worth = [&](float some) {
        return scale * subjectWeight * std::min(std::log(1 + some / chanceVotes), fullEvidence);
    };
    const float features = worth(votes);
    return {scale * colorWeight * colorSimilarity, features,
            geometryVotes > 0 ? worth(votes + geometryVotes) - features : 0};
}

} // namespace tinct
