#pragma once

#include "core/base/Path.h"

#include <string>

namespace tinct::catalog {

/// A condition for `column` being the folder in parameter `?1` or a path below it. It can use an index: '0' follows
/// '/'.
[[nodiscard]] inline std::string isWithinFirstParameter(const std::string& column)
{
    return "(" + column + " = ?1 OR " + column + " >= CAST(rtrim(?1, '/') || '/' AS BLOB) AND " + column
         + " < CAST(rtrim(?1, '/') || '0' AS BLOB))";
}

} // namespace tinct::catalog
