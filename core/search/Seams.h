#pragma once

#include <QImage>
#include <QTransform>

namespace tinct {

/// Tells a picture that was set into `outer` from one that was cut out of it: whether `outer` breaks off along the
/// picture's outline, or goes on across it. `placement` takes the picture's unit square into that of `outer`.
[[nodiscard]] bool hasSeamsAround(const QImage& outer, const QTransform& placement);

} // namespace tinct
