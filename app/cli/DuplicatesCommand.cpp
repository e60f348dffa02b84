#include "app/cli/Commands.h"

namespace tinct::cli {

void addDuplicatesCommand(CLI::App& /*app*/, Console& /*console*/) {}

} // namespace tinct::cli
