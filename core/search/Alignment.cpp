#include "core/search/Alignment.h"

#include <algorithm>
#include <tuple>

namespace tinct {
namespace {

constexpr std::size_t mostMatches = 600;
constexpr int proposalCount = 16;
constexpr float tolerance = 16.0F;     ///< In pixels, of about 500: wide enough for the parallax of a few steps.
constexpr float proposalDrift = 0.3F;  ///< One ellipse predicts a place to about this share of its distance.
constexpr float axisTolerance = 0.55F; ///< Between an ellipse's axes and their prediction, relative to their length.
constexpr int refinements = 3;

struct Candidate {
    RegionPair regions;
    FeatureMatch match;
    std::uint32_t queryPlace;
    std::uint32_t resultPlace;
};

float squared(float x, float y)
{
    return x * x + y * y;
}

/// Whether `predicted` is within `reach` pixels of `actual`, and has about its size, shape and direction.
bool agrees(const Region& predicted, const Region& actual, float squaredReach)
{
    if (!(squared(predicted.x - actual.x, predicted.y - actual.y) <= squaredReach)) {
        return false;
    }
    const auto size = [](const Region& region) {
        return squared(region.ux, region.uy) + squared(region.vx, region.vy);
    };
    const float error = squared(predicted.ux - actual.ux, predicted.uy - actual.uy)
                      + squared(predicted.vx - actual.vx, predicted.vy - actual.vy);
    return error <= axisTolerance * axisTolerance * (size(predicted) + size(actual)) / 2;
}

std::vector<Candidate> bestCandidates(const LocalFeatures& query, const LocalFeatures& result,
                                      std::vector<FeatureMatch> matches)
{
    std::ranges::sort(matches, {},
                      [](const FeatureMatch& match) { return std::tuple(-match.weight, match.query, match.result); });
    matches.resize(std::min(matches.size(), mostMatches));
    std::vector<Candidate> candidates;
    candidates.reserve(matches.size());
    for (const FeatureMatch& match : matches) {
        candidates.push_back({regionsOf(match, query, result), match, query.regions[match.query].place(),
                              result.regions[match.result].place()});
    }
    return candidates;
}

struct Support {
    QTransform transform;
    std::vector<const Candidate*> inliers;
    float weight = 0;
};

/// The candidates that agree with a transform, best first, leaving out each whose place is taken. With an `anchor`,
/// the transform is trusted less the farther it is from there.
Support supportOf(const QTransform& transform, std::span<const Candidate> candidates, const Region* anchor = nullptr)
{
    Support support{.transform = transform};
    const RegionMap map(transform);
    for (const Candidate& candidate : candidates) {
        const auto& [from, to] = candidate.regions;
        const float drift = anchor ? proposalDrift * proposalDrift * squared(to.x - anchor->x, to.y - anchor->y) : 0;
        const auto sharesPlace = [&](const Candidate* other) {
            return other->queryPlace == candidate.queryPlace || other->resultPlace == candidate.resultPlace;
        };
        if (agrees(map(from), to, tolerance * tolerance + drift)
            && std::ranges::none_of(support.inliers, sharesPlace)) {
            support.inliers.push_back(&candidate);
            support.weight += candidate.match.weight;
        }
    }
    return support;
}

Support refined(Support support, std::span<const Candidate> candidates)
{
    for (int round = 0; round < refinements && support.inliers.size() > 1; ++round) {
        std::vector<RegionPair> pairs;
        for (const Candidate* inlier : support.inliers) {
            pairs.push_back(inlier->regions);
        }
        // A proposal is right only near its own match, so it is no guide to which inliers to trust.
        const auto guess = round == 0 ? std::nullopt : std::optional(support.transform);
        Support next = supportOf(fitTransform(pairs, {.guess = guess}), candidates);
        const bool isSettled = round > 0 && next.inliers == support.inliers;
        support = std::move(next);
        if (isSettled) {
            break;
        }
    }
    return support;
}

/// The area of the rectangle whose points vary as the inliers' centers do, as a share of the picture.
float coverageOf(const Support& support, Region RegionPair::* side, QSize size)
{
    const auto mean = [&](auto value) {
        double sum = 0;
        for (const Candidate* inlier : support.inliers) {
            sum += value(double{(inlier->regions.*side).x}, double{(inlier->regions.*side).y});
        }
        return sum / static_cast<double>(std::max<std::size_t>(1, support.inliers.size()));
    };
    const double centerX = mean([](double x, double) { return x; });
    const double centerY = mean([](double, double y) { return y; });
    const double xx = mean([&](double x, double) { return (x - centerX) * (x - centerX); });
    const double yy = mean([&](double, double y) { return (y - centerY) * (y - centerY); });
    const double xy = mean([&](double x, double y) { return (x - centerX) * (y - centerY); });
    return static_cast<float>(12 * std::sqrt(std::max(0.0, xx * yy - xy * xy)) / size.width() / size.height());
}

} // namespace

RegionPair regionsOf(const FeatureMatch& match, const LocalFeatures& query, const LocalFeatures& result)
{
    RegionPair pair{query.regions[match.query].unpacked(), result.regions[match.result].unpacked()};
    if (match.isMirrored) {
        pair.to.vx = -pair.to.vx;
        pair.to.vy = -pair.to.vy;
    }
    return pair;
}

Alignment align(const LocalFeatures& query, const LocalFeatures& result, std::vector<FeatureMatch> matches)
{
    const std::vector<Candidate> candidates = bestCandidates(query, result, std::move(matches));
    Support best;
    std::vector<bool> isExplained(candidates.size());
    for (std::size_t i = 0, proposals = 0; i < candidates.size() && proposals < proposalCount; ++i) {
        if (isExplained[i]) {
            continue;
        }
        ++proposals;
        const RegionPair& seed = candidates[i].regions;
        Support support = supportOf(affineBetween(seed), candidates, &seed.to);
        if (support.weight > best.weight) {
            support = refined(std::move(support), candidates);
        }
        for (const Candidate* inlier : support.inliers) {
            isExplained[inlier - candidates.data()] = true;
        }
        if (support.weight > best.weight) {
            best = std::move(support);
        }
    }

    Alignment alignment{.transform = best.transform, .weight = best.weight};
    for (const Candidate& candidate : candidates) {
        const bool isInlier = std::ranges::binary_search(best.inliers, &candidate);
        (isInlier ? alignment.inliers : alignment.outliers).push_back(candidate.match);
    }
    alignment.coverage =
        std::max(coverageOf(best, &RegionPair::from, query.size), coverageOf(best, &RegionPair::to, result.size));
    alignment.isMirrored = !best.inliers.empty() && best.inliers.front()->match.isMirrored;
    return alignment;
}

} // namespace tinct
