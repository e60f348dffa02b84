#pragma once

#include <QImage>

namespace tinct {

/// An opaque copy at the size of pyramid level 0, with its contrast stretched and its brightness moved half way to
/// the usual, so that a shirt has much the same colors by day and under floodlights.
[[nodiscard]] QImage withStandardExposure(const QImage& pixels);

} // namespace tinct
