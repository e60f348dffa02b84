#pragma once

#include "core/recognition/Representation.h"

#include <memory>

namespace tinct {

/// A representation, and its dot products between all photos of a training set.
struct Kernel {
    Representation representation;
    Matrix products;
};

/// See TrainingVectors for `unseen`.
[[nodiscard]] std::shared_ptr<const Kernel> makeKernel(const TrainingSet& set, Representation representation,
                                                       const Job& job, Folds unseen = {});

/// Kernels joined into one.
struct KernelMix {
    std::vector<std::shared_ptr<const Kernel>> kernels;
    std::vector<float> weights{1}; ///< They sum to 1.

    /// Instead of adding the kernels, multiplies their Gaussian forms `exp(weight * (kernel - 1))`, as Gehler and
    /// Nowozin 2009 do.
    bool isProduct = false;

    [[nodiscard]] Matrix products() const;

    [[nodiscard]] bool isTopDown() const;

    /// The same mix with no trace of one fold's labels, which top-down kernels carry in the other photos' vectors.
    [[nodiscard]] KernelMix blindTo(int fold, const TrainingSet& set, const Job& job) const;

    /// Its settings in words, such as "70% shape + 30% color (2 x 2 pyramid)".
    [[nodiscard]] QString describe() const;
};

/// Multiple kernel learning (Kloft et al. 2011), with weights that all categories share. A `norm` of 1 drives weak
/// kernels' weights to zero, and 2 keeps them all.
[[nodiscard]] KernelMix learnKernelWeights(const TrainingSet& set, std::vector<std::shared_ptr<const Kernel>> kernels,
                                           float norm, const Job& job);

} // namespace tinct
