#pragma once

#include "core/base/Bytes.h"

#include <QDateTime>
#include <QSize>

namespace tinct {

/// The few EXIF fields that Tinct uses. Reading just these skips the makers' notes, where a full parser spends its
/// time.
struct Exif {
    int orientation = 1;   ///< 1 to 8; see Orientation in TIFF 6.0.
    bool adobeRgb = false; ///< How cameras mark Adobe RGB, instead of embedding its profile.
    QDateTime captured;    ///< As in PhotoInfo.
    QString camera;
    QSize describedSize;  ///< Of the pixels that these fields were written for. Empty if they do not say.
    QSize plainImageSize; ///< Of the first image of a TIFF structure, unless it is a preview or sensor data.
};

/// Reads an EXIF block, with or without its "Exif" prefix, or a whole TIFF file. What is damaged counts as absent.
[[nodiscard]] Exif readExif(ByteView block);

/// The same for HEIF and JPEG XL, whose block starts with the number of bytes to skip.
[[nodiscard]] Exif readOffsetExif(ByteView block);

/// Whether a JPEG's index of further pictures (CIPA DC-007, after "MPF") lists other views, such as a stereo pair's.
/// Previews and gain maps do not count.
[[nodiscard]] bool listsOtherViews(ByteView index);

/// The capture date in an XMP packet, for files without EXIF. Invalid if there is none.
[[nodiscard]] QDateTime xmpCaptureDate(ByteView packet);

/// "NIKON D90" for "NIKON CORPORATION" and "NIKON D90"; "OLYMPUS E-P3" for "OLYMPUS IMAGING CORP." and "E-P3".
[[nodiscard]] QString cameraName(const QString& make, const QString& model);

} // namespace tinct
