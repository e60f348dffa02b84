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

/// From a region's patch to its picture.
[[nodiscard]] QTransform frameOf(const Region& region);

/// The affine map that takes one region exactly onto the other.
[[nodiscard]] QTransform affineBetween(const RegionPair& pair);

struct FitOptions {
    std::optional<QTransform> guess; ///< With one, pairs that are far from it count for less.
    float typicalError = 6;          ///< In pixels. A pair this far from the guess counts half.
    bool hasPerspective = true;      ///< Even then, only as far as the centers call for it.
};

/// The least-squares transform through one or more pairs. Their ellipses settle what too few centers leave open.
[[nodiscard]] QTransform fitTransform(std::span<const RegionPair> pairs, const FitOptions& options = {});

/// A transform between the pixels of two pictures, as one between their frames, each taken as the unit square.
[[nodiscard]] QTransform betweenUnitSquares(const QTransform& transform, QSize from, QSize to);

/// From the unit square to the pixels of a picture, whose centers are at whole numbers.
[[nodiscard]] QTransform unitSquareToPixels(QSize size);

} // namespace tinct
