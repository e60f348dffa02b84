#pragma once

#include "core/recognition/TrainingSet.h"

namespace tinct {

/// An SVM for each category against the rest. Its scores are `kernel * coefficients^T + biases`.
struct Machines {
    Matrix coefficients; ///< A row for each category, a column for each training photo.
    Eigen::RowVectorXf biases;
};

/// Puts raw scores on one scale for all categories: 0 for a typical outsider and 1 for a typical member.
struct Calibration {
    Eigen::RowVectorXf origins;
    Eigen::RowVectorXf scales;

    [[nodiscard]] Matrix apply(const Matrix& scores) const;
};

/// Trains machines on a set, and scores photos that they have not seen.
class CrossValidation {
public:
    /// `set` must outlive it.
    CrossValidation(const TrainingSet& set, Job job);

    [[nodiscard]] Machines train(const Matrix& kernel, Folds without = {}) const;

    /// A row for each photo, scored by the machines trained without its fold. There is one kernel, or one for each
    /// fold.
    [[nodiscard]] Matrix heldOutScores(std::span<const Matrix> kernels) const;

    /// Stops using background photos that look like a category as examples of what it is not. They are the very
    /// photos to suggest, and a machine ranks last what it was told to. Returns whether there were any.
    bool spareLikelyMembers(const Matrix& calibratedScores);

private:
    const TrainingSet& m_set;
    Job m_job;
    std::vector<int> m_folds;
    std::vector<std::vector<int>> m_targets; ///< For each category.
};

[[nodiscard]] Calibration calibrate(const TrainingSet& set, const Matrix& heldOutScores);

/// A calibrated score from which a photo is taken to be a member.
constexpr float memberThreshold = 0.6F;

/// The mean over the categories of the average precision. It varies less than accuracy, so choices go by it.
[[nodiscard]] double meanAveragePrecision(const TrainingSet& set, const Matrix& heldOutScores);

/// See Evaluation::confusion.
[[nodiscard]] std::vector<std::vector<int>> confusionOf(const TrainingSet& set, const Matrix& calibratedScores);

} // namespace tinct
