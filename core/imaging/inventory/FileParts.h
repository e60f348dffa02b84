#pragma once

#include "core/imaging/Inventory.h"
#include "core/imaging/Srgb.h"
#include "core/imaging/metadata/Metadata.h"

#include <optional>

namespace tinct {

/// What a picture file is made of, as far as its container says. Every byte of the file is either the one picture, the
/// structure around it, or accounted for here.
struct FileParts {
    /// Something that is neither the picture nor metadata that can be read field by field.
    struct Extra {
        Holding holding;
        ContentHash hash; ///< Of its bytes or, if those are not known, of the whole file.
    };

    QSize size; ///< As stored. Invalid if it is not known.
    Compression compression;
    std::optional<int> orientation; ///< If the container states one, which then overrides EXIF's.
    ColorEncoding color;
    int bitDepth = 8;
    bool hasAlphaChannel = false; ///< It may be opaque throughout.
    bool isNeutral = false;       ///< Whether there are color channels, and they are known to hold only grays.

    /// How strongly the encoding, whatever the metadata says, suggests a camera. See Originality.h for the scale.
    int cameraEncoding = 0;

    MetadataBlocks metadata;
    std::vector<Extra> extras;

    void addExtra(const QString& topic, ByteView bytes, const QString& value = {});

    /// A segment, chunk or box of a kind that Tinct does not know.
    void addUnknown(std::string_view name, ByteView bytes);

    /// Whatever follows the end of the picture. Padding does not count.
    void addTrailer(ByteView bytes);

    /// Says that the file is cut short or malformed, so that anything may be in it.
    void addDamage(ByteView file);

    /// Says that the file's format leaves room for data which Tinct would not notice.
    void addUnexamined(ByteView file);

    void addComment(std::string_view text);

    /// Photoshop's image resources, which is where JPEG and PNG files keep IPTC.
    void addPhotoshopResources(ByteView resources);
};

// These throw Error for a file whose header cannot be read.
[[nodiscard]] FileParts jpegParts(ByteView file);
[[nodiscard]] FileParts pngParts(ByteView file);
[[nodiscard]] FileParts webpParts(ByteView file);

/// Only the metadata before a JPEG's first scan, which takes no pass over the file.
[[nodiscard]] MetadataBlocks jpegMetadata(ByteView file);

/// What a picture that is stored beside the main one is for, going by its own XMP or by its type in HEIF.
[[nodiscard]] QString auxiliaryPictureTopic(ByteView description);

} // namespace tinct
