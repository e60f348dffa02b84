#pragma once

#include "core/evaluation/Report.h"

namespace tinct::evaluation {

struct PaperSetup {
    std::span<const Benchmark> benchmarks; ///< At least one, and one at most of each protocol.
    TrainingPhotos training;
    std::vector<LabelledPhoto> distractors; ///< Added in steps to each benchmark, for one table only.
    std::size_t timedRows = 1'000'000;      ///< How many signatures a search is timed in.
};

/// Runs every experiment of Wengert, Douze and Jégou 2011, "Bag-of-colors for improved image search", on each
/// benchmark, and sets the published figures beside the measured ones.
[[nodiscard]] Report reproducePaper(const PaperSetup& setup, const Observer& observer = {});

} // namespace tinct::evaluation
