#pragma once

#include <QString>

namespace tinct {

/// A key for sorting names, so that 2 comes before 10. The catalog stores it, so it must stay as it is.
[[nodiscard]] QString withPaddedNumbers(const QString& name);

} // namespace tinct
