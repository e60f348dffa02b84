#pragma once

#include <cstdint>

namespace tinct {

enum class IndexDepth : std::uint8_t {
    ColorOnly, ///< Enough for searches by color, and quicker.
    Full,
};

} // namespace tinct
