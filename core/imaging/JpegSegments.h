#pragma once

#include "core/base/Bytes.h"

namespace tinct {

/// A JPEG file's marker segments (ITU-T T.81, annex B). It points into the file's bytes.
struct JpegSegments {
    struct Segment {
        std::uint8_t marker;
        ByteView data; ///< After its length.
    };

    enum class Extent { Header, WholeFile };

    /// The header ends with the first scan's segment. libjpeg cannot list what comes later without decoding the scans.
    JpegSegments(ByteView file, Extent extent);

    /// What follows `name` in each segment that has this marker and starts with it.
    [[nodiscard]] std::vector<ByteView> named(int marker, std::string_view name) const;

    std::vector<Segment> segments;
    bool isWellFormed = false; ///< Whether the end marker was reached, and no stray bytes lie between segments.
    ByteView trailer;          ///< What follows the end marker.
};

constexpr int jpegApp0 = 0xE0;
constexpr std::string_view jpegExifName{"Exif\0\0", 6};
constexpr std::string_view jpegXmpName{"http://ns.adobe.com/xap/1.0/\0", 29};
constexpr std::string_view jpegPhotoshopName{"Photoshop 3.0\0", 14};

} // namespace tinct
