#include "core/imaging/Decoders.h"
#include "core/imaging/Signatures.h"
#include "core/imaging/inventory/FileParts.h"
#include "core/imaging/inventory/Vp8Quantizer.h"

#include <QtEndian>
#include <webp/decode.h>

#include <algorithm>
#include <set>

namespace tinct {
namespace {

void addChunk(FileParts& parts, std::string_view type, ByteView data, bool isFirstOfType)
{
    constexpr std::array pictureTypes{"VP8L"sv, "VP8X"sv, "ALPH"sv};
    if (type == "EXIF") {
        parts.metadata.exif.push_back(plainExif(data));
    } else if (type == "XMP " || type == "XMP\0"sv) {
        parts.metadata.xmp.push_back(copyOf(data)); // ImageMagick misspells the type.
    } else if (type == "ICCP" && isFirstOfType) {
        parts.color.profile = copyOf(data);
    } else if (type == "VP8 " && isFirstOfType) {
        parts.compression.lumaSteps.fill(coarsestVp8Step(data));
        parts.compression.chromaSteps = parts.compression.lumaSteps;
    } else if (type == "ANIM" || type == "ANMF") {
        parts.addExtra(QObject::tr("Animation"), data);
    } else if (!isFirstOfType || std::ranges::count(pictureTypes, type) == 0) {
        parts.addUnknown(type, data);
    }
}

} // namespace

FileParts webpParts(ByteView file)
{
    constexpr std::size_t headerBytes = 8; // A type and a size, of a chunk and of the file alike.
    constexpr int lossless = 2;
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(file.data(), file.size(), &features) != VP8_STATUS_OK) {
        throw unreadable("WebP");
    }
    FileParts parts{.size = checkedSize(features.width, features.height), .hasAlphaChannel = features.has_alpha != 0};
    parts.compression.kind = features.format == lossless ? Compression::Kind::Lossless : Compression::Kind::OtherLossy;

    const std::size_t end = std::min(headerBytes + qFromLittleEndian<std::uint32_t>(&file[4]), file.size());
    std::set<std::string_view> seen;
    std::size_t offset = headerBytes + "WEBP"sv.size();
    while (offset + headerBytes <= end) {
        const std::string_view type = textOf(file).substr(offset, 4);
        const std::size_t size = qFromLittleEndian<std::uint32_t>(&file[offset + 4]);
        if (size > end - offset - headerBytes) {
            break;
        }
        addChunk(parts, type, file.subspan(offset + headerBytes, size), seen.insert(type).second);
        offset += headerBytes + size + size % 2;
    }
    if (offset < end) {
        parts.addDamage(file);
    }
    parts.addTrailer(file.subspan(end));
    return parts;
}

} // namespace tinct
