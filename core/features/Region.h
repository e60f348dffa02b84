#pragma once

#include <cmath>

namespace tinct {

/// An oriented ellipse: the affine map from a patch to a picture. The patch's unit is the scale (sigma) at which the
/// region was found, and its first axis is the dominant gradient. The center of the picture's first pixel is (0, 0).
struct Region {
    float x = 0;
    float y = 0;
    float ux = 1; ///< (ux, uy) is the patch's first axis in the picture, and (vx, vy) its second.
    float uy = 0;
    float vx = 0;
    float vy = 1;

    [[nodiscard]] static Region circle(float x, float y, float scale) { return {x, y, scale, 0, 0, scale}; }

    /// The radius of the circle with the same area.
    [[nodiscard]] float scale() const { return std::sqrt(std::abs(ux * vy - uy * vx)); }

    /// The same ellipse with its axes turned by `angle` radians within the patch.
    [[nodiscard]] Region turned(float angle) const
    {
        const float c = std::cos(angle);
        const float s = std::sin(angle);
        return {x, y, c * ux + s * vx, c * uy + s * vy, c * vx - s * ux, c * vy - s * uy};
    }

    /// The region that is found in its place when a picture `width` pixels wide is flipped left to right.
    [[nodiscard]] Region mirrored(int width) const { return {static_cast<float>(width - 1) - x, y, -ux, uy, vx, -vy}; }
};

} // namespace tinct
