#pragma once

#include "core/recognition/WordStatistics.h"

#include <QImage>

namespace tinct {

/// A photo, clear where its colors speak for a category and gray elsewhere (van de Weijer and Khan, figure 3).
/// `statistics` is the result of countWords().
[[nodiscard]] QImage showAttention(const QImage& pixels, const PhotoWords& words, const WordStatistics& statistics,
                                   int category);

/// A word of the Portmanteau vocabulary, and where it occurs.
struct PortmanteauWord {
    struct Occurrence {
        std::size_t photo = 0; ///< In the training set.
        QRectF area;           ///< As in Patch.
    };

    int index = 0;
    float probability = 0;               ///< Of the category, given the word.
    std::vector<Occurrence> occurrences; ///< Up to `montagePatches`, from as many photos as possible.
};

constexpr int montageSide = 10;
constexpr int montagePatches = montageSide * montageSide;

/// Learns a Portmanteau vocabulary, and returns up to `count` of the words that speak most for a category, best first.
[[nodiscard]] std::vector<PortmanteauWord> tellingWords(const TrainingSet& set, int category, std::size_t count,
                                                        const Job& job);

/// A word's patches side by side (van de Weijer and Khan, figure 4).
[[nodiscard]] QImage montageOf(const PortmanteauWord& word, const PhotoSource& photo);

} // namespace tinct
