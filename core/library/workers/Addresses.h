#pragma once

#include <QString>

namespace tinct {

/// Why a URL that was given in place of a file is of no use, and what to do instead. Empty if the text is no such URL.
[[nodiscard]] QString whyAddressCannotBeRead(const QString& text);

} // namespace tinct
