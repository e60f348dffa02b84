#pragma once

#include "core/recognition/Representation.h"

namespace tinct {

/// A representation's vectors for the photos of a training set. All of them could take hundreds of megabytes, so they
/// are made a block at a time.
///
/// A top-down representation takes a photo's statistics from the other folds: with its own words counted in, a photo
/// would look far more like its category than any new one does.
class TrainingVectors {
public:
    /// No photo's statistics come from the `unseen` folds. `set` and `representation` must outlive it.
    TrainingVectors(const TrainingSet& set, const Representation& representation, Job job, Folds unseen = {});

    /// A row for each of up to `count` photos.
    [[nodiscard]] Matrix rows(Eigen::Index first, Eigen::Index count) const;

    /// `vectors * vectors^T`.
    [[nodiscard]] Matrix dotProducts() const;

    /// `weights * vectors`.
    [[nodiscard]] Matrix weightedSums(const Matrix& weights) const;

private:
    const TrainingSet& m_set;
    Job m_job;
    std::vector<int> m_folds;
    std::vector<Representer> m_representers; ///< One for each fold.
    Eigen::Index m_size;
    Eigen::Index m_blockRows;
};

} // namespace tinct
