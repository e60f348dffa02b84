#include "core/search/FeatureMatching.h"

#include <algorithm>
#include <bitset>

namespace tinct {
namespace {

// These bound the work on text or a checkerboard, where everything matches everything. A photo has about 2,000 matches
// with its own copy.
constexpr std::size_t mostPerFeature = 8;
constexpr std::size_t mostMatches = 3000;

std::vector<FeatureMatch> nearPairs(const LocalFeatures& query, const LocalFeatures& result, const FeatureModel& model,
                                    const VoteTable& table)
{
    std::vector<FeatureMatch> matches;
    std::bitset<wordCount / 2> resultPairs; // Most of a query's words are not in the result, and this tells at once.
    for (const Word word : result.words) {
        resultPairs[word / 2] = true;
    }
    std::size_t first = 0;
    for (std::size_t q = 0; q < query.count(); ++q) {
        const Word word = query.words[q];
        if (!resultPairs[word / 2]) {
            continue;
        }
        while (result.words[first] / 2 < word / 2) {
            ++first;
        }
        const std::size_t limit = matches.size() + mostPerFeature;
        for (std::size_t r = first; r < result.count() && result.words[r] / 2 == word / 2 && matches.size() < limit;
             ++r) {
            const int distance = std::popcount(query.shapes[q] ^ result.shapes[r]);
            if (distance <= VoteTable::shapeLimit) {
                matches.push_back({static_cast<std::uint16_t>(q), static_cast<std::uint16_t>(r),
                                   model.weightOf(word) * table(distance, query.colors[q], result.colors[r]),
                                   result.words[r] != word});
            }
        }
    }
    return matches;
}

/// Each match's share of the weight of all that start at the same place in one of the pictures.
std::vector<float> sharesOfPlaces(std::span<const FeatureMatch> matches, const LocalFeatures& features,
                                  std::uint16_t FeatureMatch::* side)
{
    constexpr int indexBits = 24;
    static_assert(mostMatches < 1U << indexBits);
    std::vector<std::uint64_t> order; // A place and a handedness, above a match's index.
    order.reserve(matches.size());
    for (const FeatureMatch& match : matches) {
        const std::uint64_t key = 2 * std::uint64_t{features.regions[match.*side].place()} + (match.isMirrored ? 1 : 0);
        order.push_back(key << indexBits | order.size());
    }
    std::ranges::sort(order);

    std::vector<float> shares(matches.size());
    const auto indexAt = [&](std::size_t position) { return order[position] & ((1U << indexBits) - 1); };
    for (std::size_t first = 0, end = 0; first < order.size();) {
        float total = std::numeric_limits<float>::min();
        for (; end < order.size() && order[end] >> indexBits == order[first] >> indexBits; ++end) {
            total += matches[indexAt(end)].weight;
        }
        for (; first < end; ++first) {
            shares[indexAt(first)] = matches[indexAt(first)].weight / total;
        }
    }
    return shares;
}

} // namespace

std::vector<FeatureMatch> matchFeatures(const LocalFeatures& query, const LocalFeatures& result,
                                        const FeatureModel& model)
{
    static const VoteTable table;
    return matchFeatures(query, result, model, table);
}

std::vector<FeatureMatch> matchFeatures(const LocalFeatures& query, const LocalFeatures& result,
                                        const FeatureModel& model, const VoteTable& table)
{
    std::vector<FeatureMatch> matches = nearPairs(query, result, model, table);
    if (matches.size() > mostMatches) {
        std::ranges::nth_element(matches, matches.begin() + mostMatches, std::greater(), &FeatureMatch::weight);
        matches.resize(mostMatches);
    }
    const std::vector<float> inQuery = sharesOfPlaces(matches, query, &FeatureMatch::query);
    const std::vector<float> inResult = sharesOfPlaces(matches, result, &FeatureMatch::result);
    for (std::size_t i = 0; i < matches.size(); ++i) {
        matches[i].weight *= std::sqrt(inQuery[i] * inResult[i]);
    }
    return matches;
}

} // namespace tinct
