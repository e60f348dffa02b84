#include "core/imaging/codecs/Codecs.h"

#include "core/imaging/CodecModule.h"

#include <algorithm>

namespace tinct {
namespace {

Decoded decode(Container container, ByteView file, const DecodeOptions& options)
{
    switch (container) {
    case Container::Heic:
        return decodeHeif(file, "HEIC", options);
    case Container::Avif:
        return decodeHeif(file, "AVIF", options);
    case Container::JpegXl:
        return decodeJpegXl(file, options);
    case Container::Jpeg2000:
        return decodeJpeg2000(file, options);
    case Container::Tiff:
        return isRawTiff(file) ? decodeRaw(file, options) : decodeTiff(file, options);
    default:
        return decodeRaw(file, options);
    }
}

FileParts partsOf(Container container, ByteView file)
{
    switch (container) {
    case Container::Heic:
    case Container::Avif:
        return heifParts(file);
    case Container::JpegXl:
        return jpegXlParts(file);
    case Container::Tiff:
        return isRawTiff(file) ? rawParts(file) : tiffParts(file);
    default:
        return rawParts(file);
    }
}

} // namespace

std::size_t readAt(ByteView file, std::uint64_t& position, void* out, std::size_t count)
{
    ByteView part = file.subspan(std::min<std::uint64_t>(position, file.size()));
    part = part.first(std::min(count, part.size()));
    std::ranges::copy(part, static_cast<std::uint8_t*>(out));
    position += part.size();
    return part.size();
}

const CodecModule tinctCodecModule{decode, partsOf};

} // namespace tinct
