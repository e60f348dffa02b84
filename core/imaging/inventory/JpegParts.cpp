#include "core/imaging/Decoders.h"
#include "core/imaging/JpegSegments.h"
#include "core/imaging/JpegSource.h"
#include "core/imaging/Signatures.h"
#include "core/imaging/inventory/FileParts.h"

#include <algorithm>

namespace tinct {
namespace {

using Segment = JpegSegments::Segment;

constexpr auto profileName = "ICC_PROFILE\0"sv;

bool is(const Segment& segment, int application, std::string_view name)
{
    return segment.marker == jpegApp0 + application && startsWith(segment.data, name);
}

/// Whether a segment only says how the picture is encoded, or holds its thumbnail.
bool isStructure(const Segment& segment)
{
    constexpr std::uint8_t firstFrameMarker = 0xC0;
    constexpr std::size_t adobeBytes = 12;
    constexpr std::size_t qualityOnlyBytes = 15; // "Save for Web" can add a comment and a copyright notice.
    const bool isCoding = segment.marker >= firstFrameMarker && segment.marker < jpegApp0;
    return isCoding || is(segment, 0, "JFIF\0"sv) || is(segment, 0, "JFXX\0"sv)
        || is(segment, 2, "MPF\0"sv) // Only the index of further pictures, which themselves are in the trailer.
        || (is(segment, 12, "Ducky") && segment.data.size() <= qualityOnlyBytes)
        || (is(segment, 14, "Adobe") && segment.data.size() <= adobeBytes);
}

/// Such as "APP11 JP": most segments start with their name.
std::string nameOf(const Segment& segment)
{
    constexpr std::size_t longest = 40;
    const std::string_view start = textOf(segment.data).substr(0, longest);
    const auto end = std::ranges::find_if(start, [](char letter) { return letter < ' ' || letter > '~'; });
    return "APP" + std::to_string(segment.marker & 15) + ' ' + std::string(start.begin(), end);
}

void addSegments(FileParts& parts, const JpegSegments& file)
{
    Bytes resources; // They may be split over several segments.
    for (const Segment& segment : file.segments) {
        if (is(segment, 1, jpegExifName)) {
            parts.metadata.exif.push_back(plainExif(segment.data));
        } else if (is(segment, 1, jpegXmpName)) {
            parts.metadata.xmp.push_back(copyOf(segment.data.subspan(jpegXmpName.size())));
        } else if (is(segment, 13, jpegPhotoshopName)) {
            std::ranges::copy(segment.data.subspan(jpegPhotoshopName.size()), std::back_inserter(resources));
        } else if (segment.marker == JPEG_COM) {
            parts.addComment(textOf(segment.data));
        } else if (is(segment, 1, "http://ns.adobe.com/xmp/extension/")) {
            parts.addExtra(contains(segment.data, "GDepth") ? QObject::tr("Depth map") : QObject::tr("Extended XMP"),
                           segment.data);
        } else if (!isStructure(segment) && (!is(segment, 2, profileName) || parts.color.profile.empty())) {
            parts.addUnknown(nameOf(segment), segment.data);
        }
    }
    parts.addPhotoshopResources(resources);
}

Compression compressionOf(const jpeg_decompress_struct& jpeg)
{
    const auto stepsOf = [&](const jpeg_component_info& component) {
        const int slot = component.quant_tbl_no;
        if (slot >= NUM_QUANT_TBLS || jpeg.quant_tbl_ptrs[slot] == nullptr) {
            throw unreadable("JPEG");
        }
        return std::to_array(jpeg.quant_tbl_ptrs[slot]->quantval);
    };
    const jpeg_component_info& chroma = jpeg.comp_info[jpeg.num_components > 1 ? 1 : 0];
    return {.kind = Compression::Kind::Jpeg,
            .lumaSteps = stepsOf(jpeg.comp_info[0]),
            .chromaSteps = stepsOf(chroma),
            .chromaSubsampling = {jpeg.max_h_samp_factor / chroma.h_samp_factor,
                                  jpeg.max_v_samp_factor / chroma.v_samp_factor}};
}

/// Whether the steps are T.81's example (table K.1) at one of libjpeg's qualities, as nearly all software writes them.
bool areStandardSteps(const std::array<std::uint16_t, 64>& steps)
{
    constexpr std::array firstRows{16, 11, 10, 16, 24, 40, 51, 61, 12, 12, 14, 19, 26, 58, 60, 55};
    for (int quality = 1; quality <= 100; ++quality) {
        const int percent = jpeg_quality_scaling(quality);
        const auto isScaled = [&](int base, int step) {
            return step == std::clamp((base * percent + 50) / 100, 1, 255);
        };
        if (std::equal(firstRows.begin(), firstRows.end(), steps.begin(), isScaled)) {
            return true;
        }
    }
    return false;
}

/// From 0 to 10. A program that only edits metadata changes none of these signs.
int cameraEncodingOf(const jpeg_decompress_struct& jpeg, const JpegSegments& file, const Compression& compression)
{
    if (jpeg.progressive_mode || jpeg.saw_Adobe_marker || file.segments.empty()) {
        return 0;
    }
    const bool startsWithJfif = is(file.segments.front(), 0, "JFIF");
    const bool hasFurtherPictures = !file.named(jpegApp0 + 2, "MPF\0"sv).empty() && !file.trailer.empty();
    return 1 + (startsWithJfif ? 0 : 2) + (areStandardSteps(compression.lumaSteps) ? 0 : 3)
         + (hasFurtherPictures ? 2 : 0) + (jpeg.restart_interval > 0 ? 1 : 0)
         + (compression.chromaSubsampling == QSize(2, 1) ? 1 : 0);
}

/// Programs often save a gray photo in color. Decoding stops at the first color, which is usually in the first row.
bool hasOnlyGrays(JpegSource& source)
{
    jpeg_decompress_struct& jpeg = source.jpeg();
    if (jpeg.jpeg_color_space != JCS_YCbCr || jpeg_has_multiple_scans(&jpeg)) {
        return false;
    }
    jpeg.out_color_space = JCS_YCbCr;
    jpeg.do_fancy_upsampling = FALSE;
    bool isDamaged = false; // libjpeg fills in what is missing with gray.
    source.setWarningHandler([&](int) { isDamaged = true; });
    jpeg_start_decompress(&jpeg);
    std::vector<std::array<JSAMPLE, 3>> row(jpeg.output_width);
    const auto isGray = [](const auto& pixel) { return pixel[1] == CENTERJSAMPLE && pixel[2] == CENTERJSAMPLE; };
    for (auto* start = reinterpret_cast<JSAMPROW>(row.data()); jpeg.output_scanline < jpeg.output_height;) {
        jpeg_read_scanlines(&jpeg, &start, 1);
        if (isDamaged || !std::ranges::all_of(row, isGray)) {
            return false;
        }
    }
    return true;
}

} // namespace

MetadataBlocks jpegMetadata(ByteView file)
{
    FileParts parts;
    addSegments(parts, JpegSegments(file, JpegSegments::Extent::Header));
    return std::move(parts.metadata);
}

FileParts jpegParts(ByteView file)
{
    using Model = ColorEncoding::Model;
    JpegSource source(file);
    jpeg_decompress_struct& jpeg = source.jpeg();
    const JpegSegments segments(file, JpegSegments::Extent::WholeFile);

    FileParts parts{.size = checkedSize(jpeg.image_width, jpeg.image_height), .compression = compressionOf(jpeg)};
    parts.color = {.model = jpeg.num_components == 1 ? Model::Gray
                          : jpeg.num_components == 4 ? Model::Cmyk
                                                     : Model::Rgb,
                   .profile = source.profile()};
    parts.cameraEncoding = cameraEncodingOf(jpeg, segments, parts.compression);
    parts.isNeutral = hasOnlyGrays(source);
    addSegments(parts, segments);
    parts.addTrailer(segments.trailer);
    if (!segments.isWellFormed) {
        parts.addDamage(file);
    }
    return parts;
}

} // namespace tinct
