#pragma once

#include "core/base/Bytes.h"

#include <array>

// ICC profiles for the color spaces that files name instead of embedding.

namespace tinct {

/// CIE x and y of white, red, green and blue.
using Chromaticities = std::array<double, 8>;

constexpr Chromaticities srgbChromaticities{0.3127, 0.3290, 0.64, 0.33, 0.30, 0.60, 0.15, 0.06};

/// Light is the stored value to the power `gamma`. Empty if the numbers make no sense.
[[nodiscard]] Bytes gammaProfile(const Chromaticities& chromaticities, double gamma);

[[nodiscard]] Bytes adobeRgbProfile();

/// From the code points of ITU-T H.273, which HEIF calls nclx. High dynamic range is compressed into the usual one.
[[nodiscard]] Bytes codedProfile(int primaries, int transfer);

/// What identifies a profile. Its header holds the time of its making, which differs among equal ones.
[[nodiscard]] ByteView profileWithoutHeader(ByteView profile);

/// Such as "Display P3". Empty if the profile has no name.
[[nodiscard]] QString profileName(ByteView profile);

} // namespace tinct
