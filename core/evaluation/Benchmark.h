#pragma once

#include "core/evaluation/OxfordGroundTruth.h"

#include <QStringList>

namespace tinct::evaluation {

/// Where the right answers come from, and how they are scored.
enum class Protocol : std::uint8_t {
    Holidays, ///< 100000.jpg is the query of the photos 1000xx. Mean average precision, in %.
    Ukb,      ///< Each four of ukbench00000.jpg on are a group. Right answers among the first four, the query included.
    Groups,   ///< Each subfolder is a group, and each of its photos a query. Mean average precision, in %.
    Oxford,   ///< Files of ground truth give regions to search for, and their answers. Mean average precision, in %.
};

/// Those whose queries are whole photos, which every method can answer.
inline constexpr std::array protocols{Protocol::Holidays, Protocol::Ukb, Protocol::Groups};

/// As typed on the command line.
[[nodiscard]] QString nameOf(Protocol protocol);

/// What a column of its scores is headed with, such as "Holidays mAP".
[[nodiscard]] QString headingOf(Protocol protocol);

/// How many decimals of a score are worth showing.
[[nodiscard]] constexpr int decimalsOf(Protocol protocol)
{
    return protocol == Protocol::Ukb ? 2 : 1;
}

/// Photos to search, and the right answers among them.
struct Benchmark {
    Protocol protocol = Protocol::Holidays;
    std::vector<Path> folders;                    ///< That of the set, and then any of distractors.
    std::vector<LabelledPhoto> photos;            ///< By content. Those in no group are distractors.
    std::vector<std::vector<std::size_t>> groups; ///< The photos of each.
    std::vector<std::size_t> queries;             ///< Photos, or by the Oxford protocol indexes of `regionQueries`.
    QStringList missing;                          ///< Of the public set: single files, and ranges of whole groups.
    std::vector<RegionQuery> regionQueries{};

    /// What one of `queries` asks. By any protocol but Oxford's that is the rest of a photo's group, with no region.
    [[nodiscard]] RegionQuery question(std::size_t query) const;

    [[nodiscard]] std::size_t distractorCount() const;

    /// Such as "holidays: 422 of the 1,491 photos. Groups: 150. Queries: 150."
    [[nodiscard]] QString summary() const;
};

/// Throws Error if the folder has nothing to score by this protocol.
[[nodiscard]] Benchmark loadBenchmark(Protocol protocol, const Path& folder, std::span<const Path> distractorFolders,
                                      const Observer& observer = {});

/// The photos below some folders, without any that has the same bytes as one in a group of `scored`.
/// Throws Error if that leaves none.
[[nodiscard]] std::vector<LabelledPhoto> unscoredPhotosBelow(std::span<const Path> folders,
                                                             std::span<const Benchmark> scored,
                                                             const Observer& observer);

} // namespace tinct::evaluation
