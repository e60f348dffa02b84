#include "app/cli/Commands.h"

namespace tinct::cli {

void addEvalCommand(CLI::App& /*app*/, Console& /*console*/) {}

} // namespace tinct::cli
