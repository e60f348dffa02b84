#pragma once

#include "core/catalog/RecognitionStore.h"
#include "core/library/categories/Categories.h"
#include "core/recognition/TrainingSet.h"

/// The bridge from a library's photos and decisions to core/recognition.
namespace tinct::categories {

using catalog::FeatureKind;

/// Changes whenever stored features and classifiers can no longer be used.
[[nodiscard]] std::uint64_t vocabulary();

/// Features always come from a thumbnail, so that they are the same for a picture inside the library and outside it.
[[nodiscard]] PhotoFeatures describe(const QImage& thumbnail, FeatureKind kind);

struct DescribedPhotos {
    std::vector<ContentHash> hashes;
    std::vector<PhotoFeatures> features;
};

/// In order, from the cache or else from thumbnails on all cores, without photos whose thumbnail is missing.
[[nodiscard]] DescribedPhotos featuresOf(Library& library, std::span<const ContentHash> photos, FeatureKind kind,
                                         const Job& job);

/// What there is to learn from.
struct Lesson {
    std::vector<Category> categories; ///< Those of `set`.
    std::vector<Category> leftOut;    ///< For having too few examples.
    std::vector<ContentHash> hashes;  ///< Of the photos of `set`.
    TrainingSet set;
    ContentHash decisions; ///< See decisionsDigest().
};

/// How many photos stand for the rest of the library in learning.
constexpr int backgroundSampleSize = 1000;

/// Gathers the examples, and up to `backgroundPhotos` others to stand for the rest of the library. Throws Error, with
/// what to do, if there is nothing to learn or nothing to tell a category from.
[[nodiscard]] Lesson gatherLesson(Library& library, std::span<const FeatureKind> kinds, int backgroundPhotos,
                                  const Job& job);

/// Differs whenever there is something new to learn from.
[[nodiscard]] ContentHash decisionsDigest(Library& library);

} // namespace tinct::categories
