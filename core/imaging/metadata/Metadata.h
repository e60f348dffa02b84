#pragma once

#include "core/base/Bytes.h"

#include <string>

namespace tinct {

struct MetadataField {
    /// As Exiv2 names it, such as "Exif.Photo.FNumber". Each member of an unordered list is a field of its own.
    std::string key;
    /// The same whichever byte order or width of integer the file uses. Binary data is replaced by its hash.
    std::string value;
    QString label; ///< For people, such as "F-number".
    QString text;  ///< For people, such as "F2.8".
    /// For maker notes that could be decoded, a hash of their fields. It stays when a program moves the notes and
    /// mends the offsets in them, whereas `value` stays when it copies them as they are.
    std::string decodedValue;
};

/// A file's metadata as it is stored, without the wrapping that its container adds.
struct MetadataBlocks {
    std::vector<Bytes> exif; ///< Each starts with its TIFF header.
    std::vector<Bytes> iptc;
    std::vector<Bytes> xmp;
    ByteView file;                     ///< A whole TIFF, RAW or JPEG 2000 file, for Exiv2 to find the metadata in.
    std::vector<MetadataField> fields; ///< Comments and the like, which the container stores itself.
};

/// The key of a field that stands for a block which could not be read in full.
constexpr std::string_view unreadableKey = "Unreadable";

/// Every field that is not blank. With `keys`, it may leave out all others, and labels and texts, which saves most of
/// the time. The first call with any block loads Exiv2, and throws FileError if it cannot.
[[nodiscard]] std::vector<MetadataField> readFields(const MetadataBlocks& blocks,
                                                    std::span<const std::string_view> keys = {});

/// The one symbol of the module in exiv2/.
extern "C" Q_DECL_EXPORT decltype(readFields)* const tinctFieldReader;

/// The first field with a key, or null.
[[nodiscard]] const MetadataField* findField(std::span<const MetadataField> fields, std::string_view key);

/// An EXIF block without the "Exif" that may precede it.
[[nodiscard]] Bytes plainExif(ByteView block);

/// The same for HEIF and JPEG XL, whose block starts with the number of bytes to skip.
[[nodiscard]] Bytes exifAfterOffset(ByteView block);

/// A hash of binary data, to stand for it as a value.
[[nodiscard]] std::string hashText(ByteView bytes);

/// Text in UTF-8 or, if it cannot be that, in Latin-1.
[[nodiscard]] QString decodeText(std::string_view text);

} // namespace tinct
