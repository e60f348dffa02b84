#include "core/search/PairScore.h"

#include "core/features/Votes.h"

#include <algorithm>

namespace tinct {
namespace {

constexpr float uprightBonus = 3.0F; ///< Most pairs of photos are held the same way up, and at a like distance.
constexpr float turnWidth = 0.7F;    ///< Radians.
constexpr float zoomWidth = 2.0F;    ///< Octaves.
constexpr float inlierBonus = 2.0F;

constexpr float chanceVotes = 5e-5F;  ///< About what two unrelated photos give each other.
constexpr float fullEvidence = 11.5F; ///< The logarithm of the most votes that a photo gives itself, over chance.
constexpr float colorWorth = 3.5F;    ///< Equal colors against none in common, on that same scale.

/// Weak geometric consistency (Jégou, Douze and Schmid 2008) with a prior on no turn and no zoom: from 1 toward 0.
float uprightness(const RegionPair& pair)
{
    const auto& [from, to] = pair;
    const float turn = std::atan2(from.ux * to.uy - from.uy * to.ux, from.ux * to.ux + from.uy * to.uy) / turnWidth;
    const float zoom = std::log2((to.scale() + 0.01F) / (from.scale() + 0.01F)) / zoomWidth;
    return std::exp(-turn * turn - zoom * zoom);
}

} // namespace

LocalEvidence weighEvidence(const LocalFeatures& query, const LocalFeatures& result, const FeatureModel& model)
{
    std::vector<FeatureMatch> matches = matchFeatures(query, result, model);
    float plain = 0;
    float mirrored = 0;
    float upright = 0;
    for (const FeatureMatch& match : matches) {
        if (match.isMirrored) {
            mirrored += match.weight;
        } else {
            plain += match.weight;
            upright += match.weight * uprightness(regionsOf(match, query, result));
        }
    }
    Alignment alignment = align(query, result, std::move(matches));
    const float scale = voteScale(query.count()) * voteScale(result.count());
    return {scale * (alignment.isMirrored ? mirrored : plain),
            scale * (uprightBonus * upright + inlierBonus * alignment.weight), std::move(alignment)};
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
