#pragma once

#include "core/base/Bytes.h"

#include <QImage>

#include <string>

namespace tinct::test {

struct HeicGridSettings {
    int tileSide = 512;
    std::vector<std::pair<std::string, std::uint8_t>> turns; ///< "irot" or "imir", and its value.
    int matrix = 6; ///< What the file says of its samples, which are always coded by BT.601 in the full range.
    bool fullRange = true;
    bool gainMap = false; ///< Attached as by iOS 18: to the picture, and to a version that is derived from both.
};

/// A HEIC in tiles, as phones write it and libheif 1.15 cannot. The tiles come last, row by row.
[[nodiscard]] Bytes heicGridFile(const QImage& image, const HeicGridSettings& settings = {});

/// What libheif alone makes of a file.
[[nodiscard]] QImage decodedByLibheif(ByteView file);

} // namespace tinct::test
