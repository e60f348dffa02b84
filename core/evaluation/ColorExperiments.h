#pragma once

#include "core/evaluation/Study.h"

/// Section 2 of the paper: the global signature.
namespace tinct::evaluation {

/// The codebooks that the experiments need, in the order in which a subject must have their histograms.
enum Codebook : std::uint8_t {
    Learned16,
    Learned32,
    Learned64,
    Learned128,
    Learned256,
    Learned512,
    Learned1024,
    Structured64,
    Structured512,
    Rgb256,
};

[[nodiscard]] std::vector<ColorCodebook> learnCodebooks(const TrainingPhotos& photos, const Job& job);

/// Table 1, and the variants that the text mentions.
[[nodiscard]] Table compareSignatures(const Study& study, std::span<const ColorCodebook> codebooks);

/// Table 2.
[[nodiscard]] Table comparePaletteSizes(const Study& study, std::span<const ColorCodebook> codebooks,
                                        std::size_t timedRows);

} // namespace tinct::evaluation
