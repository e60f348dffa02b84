#include "core/evaluation/WordVoting.h"

#include "core/color/Signature.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace tinct::evaluation {
namespace {

constexpr int signatureBits = LbocEmbedding::bits;

// The paper takes these from Hamming embedding without stating them. They are the usual ones for 64 bits.
constexpr int hammingLimit = 24;
constexpr float hammingWidth = 16;

class InvertedFile {
public:
    InvertedFile(const std::vector<const CodedFeatures*>& photos, Voting voting)
        : m_voting(voting)
    {
        for (int distance = 0; distance <= hammingLimit; ++distance) {
            m_votes[distance] = std::exp(-std::pow(static_cast<float>(distance) / hammingWidth, 2.0F));
        }
        fillLists(photos);
        weighWords(photos.size());
    }

    [[nodiscard]] std::vector<float> scores(const CodedFeatures& query) const
    {
        std::vector<float> sums(m_lengths.size());
        for (std::size_t feature = 0; feature < query.words.size(); ++feature) {
            const std::uint32_t word = query.words[feature];
            const std::uint64_t own = signatureOf(query, feature);
            for (std::size_t entry = m_starts[word]; entry < m_starts[word + 1]; ++entry) {
                if (const int distance = std::popcount(own ^ m_signatures[entry]); distance <= hammingLimit) {
                    sums[m_photos[entry]] += m_squaredIdf[word] * m_votes[distance];
                }
            }
        }
        std::ranges::transform(sums, m_lengths, sums.begin(),
                               [](float sum, float length) { return sum > 0 ? sum / length : unranked; });
        return sums;
    }

private:
    [[nodiscard]] std::uint64_t signatureOf(const CodedFeatures& features, std::size_t feature) const
    {
        return m_voting.comparesSignatures ? features.signature(feature, m_voting.colorBits) : 0;
    }

    void fillLists(const std::vector<const CodedFeatures*>& photos)
    {
        for (const CodedFeatures* photo : photos) {
            for (const std::size_t word : photo->words) {
                m_starts.resize(std::max(m_starts.size(), word + 2));
                ++m_starts[word + 1];
            }
        }
        std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
        m_photos.resize(m_starts.back());
        m_signatures.resize(m_starts.back());
        std::vector<std::size_t> next = m_starts;
        for (std::uint32_t photo = 0; photo < photos.size(); ++photo) {
            for (std::size_t feature = 0; feature < photos[photo]->words.size(); ++feature) {
                const std::size_t entry = next[photos[photo]->words[feature]]++;
                m_photos[entry] = photo;
                m_signatures[entry] = signatureOf(*photos[photo], feature);
            }
        }
    }

    void weighWords(std::size_t photoCount)
    {
        m_lengths.resize(photoCount);
        std::vector<std::pair<std::uint32_t, float>> counts;
        for (std::size_t word = 0; word + 1 < m_starts.size(); ++word) {
            counts.clear();
            for (std::size_t entry = m_starts[word]; entry < m_starts[word + 1]; ++entry) {
                if (counts.empty() || counts.back().first != m_photos[entry]) {
                    counts.emplace_back(m_photos[entry], 0);
                }
                ++counts.back().second;
            }
            const float idf = inverseFrequency(counts.size(), photoCount);
            m_squaredIdf.push_back(idf * idf);
            for (const auto& [photo, count] : counts) {
                m_lengths[photo] += count * count * idf * idf;
            }
        }
        std::ranges::transform(m_lengths, m_lengths.begin(), [](float squared) { return std::sqrt(squared); });
    }

    Voting m_voting;
    std::array<float, hammingLimit + 1> m_votes{};
    std::vector<std::size_t> m_starts{0}; ///< Of each word's entries in the next two, which rise by photo.
    std::vector<std::uint32_t> m_photos;
    std::vector<std::uint64_t> m_signatures;
    std::vector<float> m_squaredIdf;
    std::vector<float> m_lengths;
};

} // namespace

std::uint64_t CodedFeatures::signature(std::size_t feature, int colorBits) const
{
    if (colorBits == 0 || colorBits == signatureBits) {
        return colorBits == 0 ? shapes[feature] : colors[feature];
    }
    return (shapes[feature] & ~std::uint64_t{0} >> colorBits) | colors[feature] << (signatureBits - colorBits);
}

Ranker rankerByWords(std::span<const CodedFeatures> photos, Voting voting, std::span<const CodedFeatures> distractors)
{
    std::vector<const CodedFeatures*> all;
    for (const auto part : {photos, distractors}) {
        std::ranges::transform(part, std::back_inserter(all), [](const CodedFeatures& each) { return &each; });
    }
    return [photos, file = std::make_shared<InvertedFile>(all, voting)](std::size_t query, std::size_t depth) {
        return bestScoring(file->scores(photos[query]), depth);
    };
}

} // namespace tinct::evaluation
