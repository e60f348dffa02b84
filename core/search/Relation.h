#pragma once

#include <QString>

namespace tinct {

/// What a result is to the query, closest first.
enum class Relation {
    Identical, ///< The same bytes.
    Copy,      ///< Resized or re-encoded.
    Edit,      ///< Cropped, turned, mirrored, recolored or marked.
    SameScene, ///< Another shot of the same place or thing.
    Similar,
};

/// The name in JSON and CSV, such as "same-scene".
[[nodiscard]] QString toText(Relation relation);

/// The name for people, such as "Same scene".
[[nodiscard]] QString displayName(Relation relation);

} // namespace tinct
