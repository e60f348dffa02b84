#include "app/cli/Commands.h"

namespace tinct::cli {

void addCategoriesCommand(CLI::App& /*app*/, Console& /*console*/) {}

} // namespace tinct::cli
