#pragma once

#include "core/library/categories/CategoryFeatures.h"
#include "core/recognition/Classifier.h"
#include "core/recognition/Evaluation.h"

/// What was learned, as a library stores it.
namespace tinct::categories {

/// Which categories a classifier's columns stand for, and how well it did.
struct ModelDescription {
    std::vector<CategoryId> categories;
    Evaluation evaluation;

    [[nodiscard]] Bytes bytes() const;

    /// Throws Error if the bytes are damaged.
    [[nodiscard]] static ModelDescription read(ByteView bytes);
};

struct Model {
    std::int64_t id = 0;
    std::optional<ContentId> rankedUpTo; ///< As in catalog::ModelRecord.
    std::vector<CategoryId> categories;
    Classifier classifier;

    [[nodiscard]] FeatureKind featureKind() const
    {
        return classifier.needsWords() ? FeatureKind::Words : FeatureKind::Summary;
    }
};

/// Throws Error if there is none.
[[nodiscard]] Model loadModel(Library& library);

} // namespace tinct::categories
