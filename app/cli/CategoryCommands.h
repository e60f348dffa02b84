#pragma once

#include "app/cli/Commands.h"

/// The parts of `categories`.
namespace tinct::cli {

/// learn, suggest and review.
void addCategoryLearningCommands(CLI::App& parent, Console& console);

/// compare, confusion, attention and words.
void addCategoryInspectionCommands(CLI::App& parent, Console& console);

/// Declares the required argument that names a category.
std::shared_ptr<std::string> addCategoryName(CLI::App& command);

} // namespace tinct::cli
