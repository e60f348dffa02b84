#pragma once

#include <QLabel>

namespace tinct {

class JobRunner;

/// A label that says how far a runner's job has come, and is blank while there is none. The runner must outlive it or
/// belong to one of its ancestors.
[[nodiscard]] QLabel* makeJobLabel(JobRunner& jobs);

} // namespace tinct
