#pragma once

#include "core/imaging/metadata/Metadata.h"

#include <QDateTime>
#include <QSize>

#include <optional>

namespace tinct {

/// What Tinct needs of a file's metadata to show and to list its photo. What is damaged counts as absent.
struct PhotoMetadata {
    std::optional<int> orientation; ///< 1 to 8; see Orientation in TIFF 6.0.
    bool adobeRgb = false;          ///< How cameras mark Adobe RGB, instead of embedding its profile.
    QDateTime captured;             ///< As in PhotoInfo.
    bool isCaptureTime = true;      ///< As in PhotoInfo.
    QString camera;
    QSize describedSize; ///< Of the pixels that the metadata was written for. Empty if it does not say.
};

[[nodiscard]] PhotoMetadata photoMetadataOf(std::span<const MetadataField> fields);

/// The same, from only as much of a file's metadata as it takes.
[[nodiscard]] PhotoMetadata readPhotoMetadata(MetadataBlocks blocks);

/// "NIKON D90" for "NIKON CORPORATION" and "NIKON D90"; "OLYMPUS E-P3" for "OLYMPUS IMAGING CORP." and "E-P3".
[[nodiscard]] QString cameraName(const QString& make, const QString& model);

} // namespace tinct
