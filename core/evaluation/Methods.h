#pragma once

#include "core/evaluation/Descriptions.h"
#include "core/evaluation/Report.h"

namespace tinct::evaluation {

/// The first five are as published, and the rest are the product's own.
enum class Method : std::uint8_t { Gist, Boc, Bow, He, Lboc, Color, Local, Best };

inline constexpr std::array allMethods{Method::Gist, Method::Boc,   Method::Bow,   Method::He,
                                       Method::Lboc, Method::Color, Method::Local, Method::Best};

/// Those that can be scored by a protocol. The published ones describe whole photos only, and so take no region.
[[nodiscard]] std::span<const Method> methodsFor(Protocol protocol);

/// As typed on the command line.
[[nodiscard]] QString nameOf(Method method);

[[nodiscard]] QString descriptionOf(Method method);

/// Scores methods on one benchmark, sharing what they need of its photos. The published ones learn their palette and
/// their words from `training`, and without it use those that ship with Tinct.
[[nodiscard]] Report compareMethods(const Benchmark& benchmark, std::span<const Method> methods,
                                    const std::optional<TrainingPhotos>& training, const Observer& observer = {});

/// What ships for bow, he and lboc, as baselines.bin. Its colors are those of the palette that is built in.
[[nodiscard]] Bytes trainBaselines(const TrainingPhotos& training, const Job& job);

} // namespace tinct::evaluation
