#pragma once

#include "core/recognition/Classifier.h"
#include "core/recognition/Evaluation.h"
#include "core/recognition/Kernel.h"

#include <map>

namespace tinct {

struct Learned {
    Classifier classifier;
    Evaluation evaluation;
};

/// Learns classifiers from one training set. Cue weights and pyramids are chosen by cross-validation on that set,
/// and methods that share a kernel share the work.
class Learner {
public:
    /// Color attention needs a histogram for each category, so it alone does not scale (the paper's table 1).
    static constexpr int mostAttentionCategories = 50;

    /// `set` must outlive it, and have the features that the methods need.
    explicit Learner(const TrainingSet& set, Job job = {});

    [[nodiscard]] static bool canLearn(Method method, int categoryCount);

    /// Throws Error unless canLearn().
    [[nodiscard]] Learned learn(Method method);

private:
    using Kind = Representation::Kind;

    [[nodiscard]] KernelMix mixFor(Method method);
    [[nodiscard]] KernelMix bestSummaryMix();
    [[nodiscard]] std::shared_ptr<const Kernel> tunedKernel(Kind kind);

    /// The candidate that cross-validates best. The first is the default, which another must beat by more than luck.
    [[nodiscard]] KernelMix choose(std::size_t count, const std::function<KernelMix(std::size_t)>& candidate);

    [[nodiscard]] Classifier makeClassifier(const KernelMix& mix, Matrix coefficients, Matrix biases) const;

    const TrainingSet& m_set;
    Job m_job;
    std::map<Kind, std::shared_ptr<const Kernel>> m_tuned;
};

} // namespace tinct
