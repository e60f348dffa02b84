#include "core/imaging/Owned.h"
#include "core/imaging/Shrinker.h"
#include "core/imaging/codecs/Codecs.h"

#include "core/imaging/codecs/HevcTiles.h"

#include <libheif/heif.h>

namespace tinct {
namespace {

using Context = Owned<heif_context, heif_context_free>;

void check(const heif_error& error, const QString& format)
{
    checkMemory(error.code != heif_error_Memory_allocation_error
                || error.subcode == heif_suberror_Security_limit_exceeded);
    if (error.code != heif_error_Ok) {
        throw unreadable(format, error.message);
    }
}

Context open(ByteView file, const QString& format)
{
    [[maybe_unused]] static const heif_error started = heif_init(nullptr);
    Context context(heif_context_alloc());
    heif_context_set_max_decoding_threads(context.get(), 0);
    const heif_error error =
        heif_context_read_from_memory_without_copy(context.get(), file.data(), file.size(), nullptr);

    // Older versions reject the way in which iOS 18 attaches its gain map (libheif's issue 1190).
    constexpr std::uint32_t readsCurrentIphones = 1 << 24 | 18 << 16;
    const bool isCutShort = error.subcode == heif_suberror_End_of_data;
    if (error.code != heif_error_Ok && !isCutShort && format == u"HEIC"
        && heif_get_version_number() < readsCurrentIphones) {
        throw Error(QObject::tr("%1 Some photos from iOS 18 and later need libheif 1.18, and this system has %2: "
                                "update it, or use Tinct's self-contained installer.")
                        .arg(messageOf(unreadable(format, error.message)), heif_get_version()));
    }
    check(error, format);
    return context;
}

/// Newer versions of libheif leave the tiles that they cannot read black, and only warn.
void refuseMissingTiles(heif_image* image, const QString& format)
{
    heif_error warning{};
    for (int i = 0; heif_image_get_decoding_warnings(image, i, &warning, 1) == 1; ++i) {
        if (warning.subcode == heif_suberror_End_of_data || warning.subcode == heif_suberror_Missing_grid_images
            || warning.code == heif_error_Decoder_plugin_error) {
            check(warning, format);
        }
    }
}

RowFormat::Alpha alphaOf(const heif_image_handle* handle)
{
    if (heif_image_handle_has_alpha_channel(handle) == 0) {
        return RowFormat::Alpha::None;
    }
    return heif_image_handle_is_premultiplied_alpha(handle) != 0 ? RowFormat::Alpha::Premultiplied
                                                                 : RowFormat::Alpha::Straight;
}

/// Fills in the pixels and the size, both turned as the container says.
Decoded decodeWithLibheif(ByteView file, const QString& format, const DecodeOptions& options)
{
    const Context context = open(file, format);
    heif_image_handle* handle = nullptr;
    check(heif_context_get_primary_image_handle(context.get(), &handle), format);
    const Owned<heif_image_handle, heif_image_handle_release> handleOwner(handle);

    constexpr int bytesPerPixel = 10; // Planes, their rotated copy and the result.
    const QSize stated = checkedSize(heif_image_handle_get_width(handle), heif_image_handle_get_height(handle));
    reserveMemory(bytesPerPixel * areaOf(stated), options);

    const Owned<heif_decoding_options, heif_decoding_options_free> settings(heif_decoding_options_alloc());
    settings->convert_hdr_to_8bit = 1;
    heif_image* image = nullptr;
    check(heif_decode_image(handle, &image, heif_colorspace_RGB, heif_chroma_interleaved_RGBA, settings.get()), format);
    const Owned<heif_image, heif_image_release> imageOwner(image);
    refuseMissingTiles(image, format);

    int stride = 0;
    const std::uint8_t* rows = heif_image_get_plane_readonly(image, heif_channel_interleaved, &stride);
    if (rows == nullptr) {
        throw unreadable(format);
    }
    const QSize size = checkedSize(heif_image_get_width(image, heif_channel_interleaved),
                                   heif_image_get_height(image, heif_channel_interleaved));
    Shrinker shrinker(size, fitted(size, options.atMost), {.alpha = alphaOf(handle)});
    shrinker.addRows(rows, stride, size.height());
    return {.pixels = shrinker.take(), .size = size};
}

/// EXIF's orientation usually repeats a property of the container, or was left behind by a converter that turned the
/// pixels. Some camera apps, though, write it alone.
bool isExifAloneInTurning(const HeifContainer& file, QSize size, QSize described)
{
    const bool wasTurned =
        !described.isEmpty() && (described.width() > described.height()) != (size.width() > size.height());
    return !wasTurned && !file.primary().isTurned() && !file.firstTile().isTurned();
}

} // namespace

Decoded decodeHeif(ByteView file, const QString& format, const DecodeOptions& options)
{
    try {
        const HeifContainer container(file);
        std::optional<Decoded> ordinary = decodeHevcTiles(container, options);
        Decoded result = ordinary ? std::move(*ordinary) : decodeWithLibheif(file, format, options);
        PhotoMetadata metadata = readPhotoMetadata(container.metadata());
        if (!isExifAloneInTurning(container, result.size, metadata.describedSize)) {
            metadata.orientation = result.metadata.orientation;
        }
        result.format = format;
        result.metadata = metadata;
        result.color.profile = container.profile();
        return result;
    } catch (const HeifContainer::Damaged&) {
        throw unreadable(format);
    }
}

} // namespace tinct
