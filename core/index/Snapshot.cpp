#include "core/index/Snapshot.h"

#include <algorithm>

namespace tinct {

std::optional<ColorRow> Snapshot::colorsOf(ContentId content) const
{
    for (const ColorSegment& segment : colors) {
        const auto contents = segment.contents();
        if (!contents.empty() && content <= contents.back()) {
            const auto found = std::ranges::lower_bound(contents, content);
            return *found == content
                     ? std::optional(ColorRow{&segment, static_cast<std::size_t>(found - contents.begin())})
                     : std::nullopt;
        }
    }
    return std::nullopt;
}

} // namespace tinct
