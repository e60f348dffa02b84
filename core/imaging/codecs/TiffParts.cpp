#include "core/imaging/Signatures.h"
#include "core/imaging/codecs/Codecs.h"
#include "core/imaging/codecs/TiffDecoder.h"

#include <algorithm>

namespace tinct {
namespace {

void addText(MetadataBlocks& blocks, const TiffFile& file, ttag_t tag, const char* key)
{
    if (const char* text = file.field<const char*>(tag)) {
        blocks.fields.push_back({.key = key, .value = text, .text = decodeText(text)});
    }
}

} // namespace

MetadataBlocks tiffMetadata(ByteView bytes)
{
    if (!startsWith(bytes, "II+") && !startsWith(bytes, "MM\0+"sv)) {
        return {.file = bytes};
    }
    // Exiv2 does not read BigTIFF, so libtiff finds the blocks and the most important fields.
    const TiffFile file(bytes);
    MetadataBlocks blocks{.iptc = {copyOf(file.blob(TIFFTAG_RICHTIFFIPTC))},
                          .xmp = {copyOf(file.blob(TIFFTAG_XMLPACKET))}};
    addText(blocks, file, TIFFTAG_MAKE, "Exif.Image.Make");
    addText(blocks, file, TIFFTAG_MODEL, "Exif.Image.Model");
    addText(blocks, file, TIFFTAG_DATETIME, "Exif.Image.DateTime");
    if (const auto exif = file.field<toff_t>(TIFFTAG_EXIFIFD);
        exif != 0 && TIFFReadEXIFDirectory(file.handle(), exif)) {
        addText(blocks, file, EXIFTAG_DATETIMEORIGINAL, "Exif.Photo.DateTimeOriginal");
        addText(blocks, file, EXIFTAG_DATETIMEDIGITIZED, "Exif.Photo.DateTimeDigitized");
        addText(blocks, file, EXIFTAG_SUBSECTIMEORIGINAL, "Exif.Photo.SubSecTimeOriginal");
    }
    return blocks;
}

FileParts tiffParts(ByteView bytes)
{
    TiffFile file(bytes);
    const bool hasFurtherPages = TIFFLastDirectory(file.handle()) == 0;
    selectMainPicture(file);
    const std::optional<TiffPixels> pixels = TiffPixels::of(file.handle());
    FileParts parts{.size = file.size(),
                    .color = colorOf(file, pixels),
                    .bitDepth = std::max<int>(file.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE), 8),
                    .hasAlphaChannel = pixels && pixels->rowFormat().alpha != RowFormat::Alpha::None,
                    .metadata = tiffMetadata(bytes)};
    constexpr std::array lossless{COMPRESSION_NONE,      COMPRESSION_CCITTRLE,      COMPRESSION_CCITTFAX3,
                                  COMPRESSION_CCITTFAX4, COMPRESSION_LZW,           COMPRESSION_PACKBITS,
                                  COMPRESSION_DEFLATE,   COMPRESSION_ADOBE_DEFLATE, COMPRESSION_ZSTD};
    if (std::ranges::count(lossless, file.field<std::uint16_t>(TIFFTAG_COMPRESSION)) > 0) {
        parts.compression.kind = Compression::Kind::Lossless;
    }
    if (hasFurtherPages) {
        parts.addExtra(QObject::tr("Further pages"), bytes);
    }
    if (const ByteView layers = file.blob(TIFFTAG_IMAGESOURCEDATA); !layers.empty()) {
        parts.addExtra(QObject::tr("Layers"), layers);
    }
    parts.addUnexamined(bytes); // Its parts point at one another, and anything may lie between them.
    return parts;
}

} // namespace tinct
