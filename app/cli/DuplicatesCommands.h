#pragma once

#include "app/cli/Commands.h"
#include "core/library/duplicates/PhotoGroup.h"

/// What `duplicates` and its subcommands share.
namespace tinct::cli {

/// Compares the photos that are new, and lists the duplicates or the similar shots.
[[nodiscard]] std::vector<PhotoGroup> findGroups(Console& console, bool similar);

/// Each once. Throws Error if one is not in the library.
[[nodiscard]] std::vector<Photo> namedPhotos(Console& console, const std::vector<std::string>& names);

/// Tells how many identical files wait for the user to choose between two folders, if any do.
void noteUndecided(Console& console, std::span<const PhotoGroup> groups);

[[nodiscard]] QString sizeText(std::int64_t bytes);

/// Declares `trash` and `undo`. The first does not go with the option `similar`.
void addTrashCommands(CLI::App& duplicates, Console& console, CLI::Option& similar);

} // namespace tinct::cli
