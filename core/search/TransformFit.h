#pragma once

#include "core/features/Region.h"

#include <QTransform>

#include <array>
#include <optional>
#include <span>

namespace tinct {

/// One piece of a scene in two pictures.
struct RegionPair {
    Region from;
    Region to;
};

/// Carries regions through a homography, each by the affine map that approximates it at the region's center.
class RegionMap {
public:
    explicit RegionMap(const QTransform& transform);

    [[nodiscard]] Region operator()(const Region& region) const
    {
        const float zoom = 1 / (m[6] * region.x + m[7] * region.y + m[8]);
        const float x = (m[0] * region.x + m[1] * region.y + m[2]) * zoom;
        const float y = (m[3] * region.x + m[4] * region.y + m[5]) * zoom;
        const float a = (m[0] - m[6] * x) * zoom;
        const float b = (m[1] - m[7] * x) * zoom;
        const float c = (m[3] - m[6] * y) * zoom;
        const float d = (m[4] - m[7] * y) * zoom;
        return {x,
                y,
                a * region.ux + b * region.uy,
                c * region.ux + d * region.uy,
                a * region.vx + b * region.vy,
                c * region.vx + d * region.vy};
    }

private:
    std::array<float, 9> m; ///< Row by row, for column vectors.
};

/// The affine map that takes one region exactly onto the other.
[[nodiscard]] QTransform affineBetween(const RegionPair& pair);

/// The least-squares homography through one or more pairs. Their ellipses settle what too few centers leave open, and
/// it has perspective only as far as the centers call for it. With a `guess`, pairs far from that count for less.
[[nodiscard]] QTransform fitHomography(std::span<const RegionPair> pairs, const std::optional<QTransform>& guess = {});

} // namespace tinct
