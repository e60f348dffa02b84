#pragma once

#include "core/base/Path.h"

#include <span>

/// A command that is ended by a signal should still leave all of its work in library.db, and none in the write-ahead
/// log. A signal handler cannot call SQLite, but it can run the program anew. That ends all threads and releases all
/// locks at once, as the signal would have, and the new run has only the log to fold in.
namespace tinct::cli {

/// Arranges that for SIGTERM, SIGINT and SIGHUP, unless they are being ignored.
void checkpointOnTermination(const Path& library);

/// If this is such a run, folds in the log and dies of the signal. Otherwise it does nothing.
void finishTermination(std::span<char*> arguments);

} // namespace tinct::cli
