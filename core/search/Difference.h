#pragma once

#include <QImage>
#include <QTransform>

namespace tinct {

/// Shows where two pictures differ: `first` in dim gray, with a glow that grows with the difference. What `second` does
/// not show is darker still. `placement` takes the first's unit square to the second's, and may have perspective.
[[nodiscard]] QImage differencePicture(const QImage& first, const QImage& second, const QTransform& placement);

} // namespace tinct
