#pragma once

#include "core/base/Files.h"
#include "core/features/LocalFeatures.h"
#include "core/imaging/Decode.h"

#include <memory>

namespace tinct {

struct Descriptors;
struct FeatureModelParts;

/// Everything learned that turns a picture into LocalFeatures. Immutable, safe to share between threads, and cheap to
/// copy. Features can be compared only if they come from models with the same fingerprint.
class FeatureModel {
public:
    /// Uses the output of bytes() in place, or throws Error.
    explicit FeatureModel(SharedBytes bytes);
    explicit FeatureModel(const FeatureModelParts& parts);

    /// The model that ships with Tinct, mapped on first use.
    [[nodiscard]] static const FeatureModel& builtIn();

    /// How to decode a file for extraction, at the least cost.
    [[nodiscard]] static DecodeOptions decodeOptions();

    /// The features to store for a photo. Runs on the calling thread. A flat or tiny picture has none.
    [[nodiscard]] LocalFeatures extract(const QImage& pixels) const;

    /// The features to search with: more regions, each under several words, which finds more of what was stored.
    [[nodiscard]] LocalFeatures extractQuery(const QImage& pixels) const;

    /// The second half of extraction: each region is listed under up to `wordsPerRegion` words.
    [[nodiscard]] LocalFeatures encode(Descriptors descriptors, int wordsPerRegion) const;

    /// What a match under a word counts for, about 1 on average: its squared idf among the training photos. It does not
    /// depend on the library, so neither does a photo's score.
    [[nodiscard]] float weightOf(Word word) const { return m_weights[word / 2]; }

    [[nodiscard]] std::uint64_t fingerprint() const { return m_fingerprint; }
    [[nodiscard]] ByteView bytes() const { return m_bytes.view(); }

private:
    SharedBytes m_bytes;
    std::uint64_t m_fingerprint = 0;
    std::span<const float> m_weights;
    std::shared_ptr<const FeatureModelParts> m_parts;
};

} // namespace tinct
