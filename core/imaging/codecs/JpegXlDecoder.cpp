#include "core/imaging/Profiles.h"
#include "core/imaging/Shrinker.h"
#include "core/imaging/Signatures.h"
#include "core/imaging/codecs/Codecs.h"

#include <jxl/decode_cxx.h>
#if __has_include(<jxl/version.h>)
#include <jxl/version.h>
#endif

namespace tinct {
namespace {

constexpr auto formatName = "JPEG XL";

void check(JxlDecoderStatus status)
{
    if (status != JXL_DEC_SUCCESS) {
        throw unreadable(formatName);
    }
}

JxlDecoderPtr open(ByteView file, int events)
{
    JxlDecoderPtr decoder = JxlDecoderMake(nullptr);
    check(JxlDecoderSubscribeEvents(decoder.get(), events));
    // The input is left open, because libjxl prints a message if one that is closed turns out to be short.
    check(JxlDecoderSetInput(decoder.get(), file.data(), file.size()));
    return decoder;
}

/// Asks about the decoded pixels' colors. Until version 0.9 these functions took one more argument, which was unused.
template <typename... Arguments>
JxlDecoderStatus askAboutColor(auto function, const JxlDecoder* decoder, Arguments... arguments)
{
#if JPEGXL_MAJOR_VERSION == 0 && JPEGXL_MINOR_VERSION < 9
    return function(decoder, nullptr, JXL_COLOR_PROFILE_TARGET_DATA, arguments...);
#else
    return function(decoder, JXL_COLOR_PROFILE_TARGET_DATA, arguments...);
#endif
}

ColorEncoding chooseColor(JxlDecoder* decoder, const JxlBasicInfo& info)
{
    const bool isGray = info.num_color_channels == 1;
    ColorEncoding encoding{.model = isGray ? ColorEncoding::Model::Gray : ColorEncoding::Model::Rgb};
    JxlColorEncoding codes{};
    const bool isCoded = askAboutColor(JxlDecoderGetColorAsEncodedProfile, decoder, &codes) == JXL_DEC_SUCCESS;
    if (isCoded
        && (codes.transfer_function == JXL_TRANSFER_FUNCTION_PQ
            || codes.transfer_function == JXL_TRANSFER_FUNCTION_HLG)) {
        constexpr int displayP3 = 12; // JPEG XL uses the code of cinema's P3 for both.
        encoding.profile =
            codedProfile(codes.primaries == JXL_PRIMARIES_P3 ? displayP3 : codes.primaries, codes.transfer_function);
        return encoding;
    }
    if (info.uses_original_profile == JXL_FALSE) {
        // A lossy picture is stored in an absolute color space, from which sRGB costs no more than any other.
        const JxlColorEncoding srgb{.color_space = isGray ? JXL_COLOR_SPACE_GRAY : JXL_COLOR_SPACE_RGB,
                                    .white_point = JXL_WHITE_POINT_D65,
                                    .primaries = JXL_PRIMARIES_SRGB,
                                    .transfer_function = JXL_TRANSFER_FUNCTION_SRGB,
                                    .rendering_intent = JXL_RENDERING_INTENT_RELATIVE};
        check(JxlDecoderSetPreferredColorProfile(decoder, &srgb));
        return encoding;
    }
    std::size_t size = 0;
    if (askAboutColor(JxlDecoderGetICCProfileSize, decoder, &size) == JXL_DEC_SUCCESS) {
        encoding.profile.resize(size);
        check(askAboutColor(JxlDecoderGetColorAsICCProfile, decoder, encoding.profile.data(), size));
    }
    return encoding;
}

/// The boxes may come after the pixels, of which we seldom read all, so they have a pass of their own.
MetadataBlocks metadataOf(ByteView file)
{
    constexpr std::size_t mostBoxBytes = 1 << 18;
    MetadataBlocks blocks;
    const JxlDecoderPtr decoder = open(file, JXL_DEC_BOX);
    JxlDecoderSetDecompressBoxes(decoder.get(), JXL_TRUE);
    for (JxlDecoderStatus status = JxlDecoderProcessInput(decoder.get()); status == JXL_DEC_BOX;) {
        JxlBoxType type{};
        JxlDecoderGetBoxType(decoder.get(), type, JXL_TRUE);
        const bool isExif = startsWith(bytesOf(type), "Exif");
        if (!isExif && !startsWith(bytesOf(type), "xml ")) {
            status = JxlDecoderProcessInput(decoder.get());
            continue;
        }
        Bytes box(mostBoxBytes);
        JxlDecoderSetBoxBuffer(decoder.get(), box.data(), box.size());
        status = JxlDecoderProcessInput(decoder.get());
        box.resize(box.size() - JxlDecoderReleaseBoxBuffer(decoder.get()));
        (isExif ? blocks.exif : blocks.xmp).push_back(isExif ? exifAfterOffset(box) : box);
    }
    return blocks;
}

JxlBasicInfo readHeader(JxlDecoder* decoder)
{
    check(JxlDecoderSetKeepOrientation(decoder, JXL_TRUE)); // Turning costs less after shrinking.
    if (JxlDecoderProcessInput(decoder) != JXL_DEC_COLOR_ENCODING) {
        throw unreadable(formatName);
    }
    JxlBasicInfo info{};
    check(JxlDecoderGetBasicInfo(decoder, &info));
    return info;
}

RowFormat rowFormatOf(const JxlBasicInfo& info)
{
    using Alpha = RowFormat::Alpha;
    const Alpha alpha = info.alpha_premultiplied == JXL_TRUE ? Alpha::Premultiplied : Alpha::Straight;
    return {.alpha = info.alpha_bits > 0 ? alpha : Alpha::None,
            .deep = info.bits_per_sample > 8 && info.uses_original_profile == JXL_TRUE};
}

QImage readPixels(JxlDecoder* decoder, QSize size, RowFormat format, const DecodeOptions& options)
{
    const std::size_t rowBytes = size.width() * format.pixelBytes();
    const std::size_t bytes = rowBytes * size.height();
    constexpr int workingBytesPerPixel = 12;
    reserveMemory(bytes + workingBytesPerPixel * areaOf(size), options);
    const auto rows = std::make_unique_for_overwrite<std::uint8_t[]>(bytes);
    const JxlPixelFormat layout{4, format.deep ? JXL_TYPE_UINT16 : JXL_TYPE_UINT8, JXL_NATIVE_ENDIAN, 0};

    // A lossy file starts with the picture at one eighth of its size.
    const bool firstPassSuffices = std::max(size.width(), size.height()) / 8 >= options.atLeast;
    for (bool done = false; !done;) {
        switch (JxlDecoderProcessInput(decoder)) {
        case JXL_DEC_NEED_IMAGE_OUT_BUFFER:
            check(JxlDecoderSetImageOutBuffer(decoder, &layout, rows.get(), bytes));
            break;
        case JXL_DEC_FRAME_PROGRESSION:
            done = firstPassSuffices && JxlDecoderFlushImage(decoder) == JXL_DEC_SUCCESS;
            break;
        case JXL_DEC_FULL_IMAGE:
            done = true;
            break;
        default:
            throw unreadable(formatName);
        }
    }
    Shrinker shrinker(size, fitted(size, options.atMost), format);
    shrinker.addRows(rows.get(), std::ptrdiff_t(rowBytes), size.height());
    return shrinker.take();
}

} // namespace

FileParts jpegXlParts(ByteView file)
{
    const JxlDecoderPtr decoder = open(file, JXL_DEC_COLOR_ENCODING);
    const JxlBasicInfo info = readHeader(decoder.get());
    FileParts parts{.size = checkedSize(info.xsize, info.ysize),
                    .orientation = info.orientation,
                    .color = chooseColor(decoder.get(), info),
                    .bitDepth = std::max(int(info.bits_per_sample), 8),
                    .hasAlphaChannel = info.alpha_bits > 0,
                    .metadata = metadataOf(file)};
    if (info.have_animation == JXL_TRUE) {
        parts.addExtra(QObject::tr("Animation"), file);
    }
    parts.addUnexamined(file); // Its header tells neither of layers nor of a recompressed JPEG's video.
    return parts;
}

Decoded decodeJpegXl(ByteView file, const DecodeOptions& options)
{
    const JxlDecoderPtr decoder = open(file, JXL_DEC_COLOR_ENCODING | JXL_DEC_FRAME_PROGRESSION | JXL_DEC_FULL_IMAGE);
    const JxlBasicInfo info = readHeader(decoder.get());
    Decoded result{.format = formatName,
                   .size = checkedSize(info.xsize, info.ysize),
                   .color = chooseColor(decoder.get(), info),
                   .metadata = readPhotoMetadata(metadataOf(file))};
    result.metadata.orientation = info.orientation; // The standard has it override EXIF.
    result.metadata.adobeRgb &= info.uses_original_profile == JXL_TRUE;
    result.pixels = readPixels(decoder.get(), result.size, rowFormatOf(info), options);
    return result;
}

} // namespace tinct
