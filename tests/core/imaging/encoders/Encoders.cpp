#include "tests/core/imaging/encoders/Encoders.h"

#include "core/imaging/Owned.h"

#include <QBuffer>
#include <jxl/encode_cxx.h>
#include <libheif/heif.h>
#include <png.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <cstdio>
#include <stdexcept>

#include <jpeglib.h>

namespace tinct::test {
namespace {

void require(bool succeeded, const char* what)
{
    if (!succeeded) {
        throw std::runtime_error(what);
    }
}

void require(const heif_error& error)
{
    require(error.code == heif_error_Ok, error.message);
}

void append(void* bytes, const void* data, std::size_t size)
{
    std::copy_n(static_cast<const std::uint8_t*>(data), size, std::back_inserter(*static_cast<Bytes*>(bytes)));
}

Bytes joined(std::string_view prefix, const Bytes& rest)
{
    Bytes bytes(prefix.begin(), prefix.end());
    append(&bytes, rest.data(), rest.size());
    return bytes;
}

} // namespace

Bytes jpegFile(const QImage& image, const Metadata& metadata, const JpegSettings& settings)
{
    using Model = JpegSettings::Model;
    jpeg_compress_struct jpeg{};
    jpeg_error_mgr errors{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    unsigned char* data = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &data, &size);
    jpeg.image_width = image.width();
    jpeg.image_height = image.height();
    jpeg.input_components = 4;
    // Red, green, blue and 255 are also Adobe's inverted cyan, magenta, yellow and no black.
    jpeg.in_color_space = settings.model == Model::Cmyk || settings.model == Model::Ycck ? JCS_CMYK : JCS_EXT_RGBX;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, std::array{JCS_YCbCr, JCS_GRAYSCALE, JCS_CMYK, JCS_YCCK}[int(settings.model)]);
    jpeg_set_quality(&jpeg, settings.quality, TRUE);
    jpeg.restart_interval = settings.restartUnits;
    jpeg.optimize_coding = settings.optimizedCodes ? TRUE : FALSE;
    if (settings.model == Model::Color) {
        jpeg.comp_info[0].h_samp_factor = settings.lumaBlocks.width();
        jpeg.comp_info[0].v_samp_factor = settings.lumaBlocks.height();
    }
    if (settings.progressive) {
        jpeg_simple_progression(&jpeg);
    }
    jpeg_start_compress(&jpeg, TRUE);
    if (!metadata.exif.empty()) {
        const Bytes segment = joined({"Exif\0\0", 6}, metadata.exif);
        jpeg_write_marker(&jpeg, JPEG_APP0 + 1, segment.data(), segment.size());
    }
    if (!metadata.profile.empty()) {
        jpeg_write_icc_profile(&jpeg, metadata.profile.data(), metadata.profile.size());
    }
    for (int y = 0; y < image.height(); ++y) {
        auto* row = const_cast<uchar*>(image.constScanLine(y));
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    const Owned<unsigned char, std::free> owner(data);
    return {data, data + size};
}

Bytes pngFile(const QImage& image, const Metadata& metadata, const PngSettings& settings)
{
    Bytes bytes;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(
        png, &bytes,
        [](png_structp self, png_bytep data, std::size_t size) { append(png_get_io_ptr(self), data, size); },
        [](png_structp) {});
    png_set_compression_level(png, 1);
    png_set_filter(png, 0, PNG_FILTER_PAETH);
    png_set_IHDR(png, info, image.width(), image.height(), image.depth() / 4,
                 image.hasAlphaChannel() ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, settings.interlaced ? 1 : 0, 0, 0);
    if (!metadata.profile.empty()) {
        png_set_iCCP(png, info, "ICC", 0, metadata.profile.data(), metadata.profile.size());
    }
    if (settings.gamma > 0) {
        png_set_gAMA(png, info, settings.gamma);
    }
    png_write_info(png, info);
    png_set_swap(png);
    if (!image.hasAlphaChannel()) {
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    }
    for (int pass = png_set_interlace_handling(png); pass > 0; --pass) {
        for (int y = 0; y < image.height(); ++y) {
            png_write_row(png, image.constScanLine(y));
        }
    }
    if (!metadata.exif.empty()) {
        png_write_chunk(png, reinterpret_cast<png_const_bytep>("eXIf"), metadata.exif.data(), metadata.exif.size());
    }
    png_write_end(png, nullptr);
    png_destroy_write_struct(&png, &info);
    return bytes;
}

Bytes webpFile(const QList<QImage>& frames, const Metadata& metadata)
{
    const Owned<WebPMux, WebPMuxDelete> mux(WebPMuxNew());
    for (const QImage& frame : frames) {
        std::uint8_t* data = nullptr;
        const std::size_t size =
            WebPEncodeRGBA(frame.constBits(), frame.width(), frame.height(), int(frame.bytesPerLine()), 92, &data);
        const Owned<std::uint8_t, WebPFree> owner(data);
        const WebPMuxFrameInfo info{.bitstream = {data, size}, .duration = 100, .id = WEBP_CHUNK_ANMF};
        frames.size() == 1 ? WebPMuxSetImage(mux.get(), &info.bitstream, 1) : WebPMuxPushFrame(mux.get(), &info, 1);
    }
    if (const WebPMuxAnimParams animation{}; frames.size() > 1) {
        WebPMuxSetAnimationParams(mux.get(), &animation);
    }
    for (const auto& [name, bytes] : {std::pair("ICCP", metadata.profile), std::pair("EXIF", metadata.exif)}) {
        if (const WebPData chunk{bytes.data(), bytes.size()}; !bytes.empty()) {
            WebPMuxSetChunk(mux.get(), name, &chunk, 1);
        }
    }
    WebPData file{};
    require(WebPMuxAssemble(mux.get(), &file) == WEBP_MUX_OK, "WebP");
    const Owned<WebPData, WebPDataClear> owner(&file);
    return {file.bytes, file.bytes + file.size};
}

Bytes gifFile(const QList<QImage>& frames)
{
    const QImage& first = frames.first();
    Bytes bytes = joined("GIF89a", {});
    const auto put = [&](std::initializer_list<int> values) { std::ranges::copy(values, std::back_inserter(bytes)); };
    const auto putSize = [&] { put({first.width(), first.width() >> 8, first.height(), first.height() >> 8}); };
    putSize();
    put({0xF7, 0, 0});
    for (int index = 0; index < 256; ++index) {
        put({index / 36 * 51, index / 6 % 6 * 51, index % 6 * 51});
    }
    for (const QImage& frame : frames) {
        put({',', 0, 0, 0, 0});
        putSize();
        put({0, 8});
        // Clearing the table before it grows keeps every code at nine bits, and each pixel its own code.
        constexpr std::uint32_t clear = 256;
        Bytes codes;
        std::uint32_t pending = 0;
        int pendingBits = 0;
        const auto putCode = [&](std::uint32_t code) {
            pending |= code << pendingBits;
            for (pendingBits += 9; pendingBits >= 8; pendingBits -= 8, pending >>= 8) {
                codes.push_back(std::uint8_t(pending));
            }
        };
        for (qsizetype i = 0; i < frame.sizeInBytes() / 4; ++i) {
            const uchar* pixel = frame.constBits() + 4 * i;
            if (i % 200 == 0) {
                putCode(clear);
            }
            putCode((pixel[0] + 25) / 51 * 36 + (pixel[1] + 25) / 51 * 6 + (pixel[2] + 25) / 51);
        }
        putCode(clear + 1);
        putCode(0);
        for (std::size_t start = 0; start < codes.size(); start += 255) {
            const std::size_t size = std::min<std::size_t>(255, codes.size() - start);
            put({int(size)});
            append(&bytes, &codes[start], size);
        }
        put({0});
    }
    put({';'});
    return bytes;
}

Bytes heifFile(const QImage& image, const Metadata& metadata, const HeifSettings& settings)
{
    [[maybe_unused]] static const heif_error started = heif_init(nullptr);
    const Owned<heif_context, heif_context_free> context(heif_context_alloc());
    heif_encoder* encoder = nullptr;
    require(heif_context_get_encoder_for_format(context.get(),
                                                settings.av1 ? heif_compression_AV1 : heif_compression_HEVC, &encoder));
    const Owned<heif_encoder, heif_encoder_release> encoderOwner(encoder);
    heif_encoder_set_lossy_quality(encoder, settings.av1 ? 85 : 60);
    heif_encoder_set_parameter(encoder, settings.av1 ? "speed" : "preset", settings.av1 ? "9" : "ultrafast");

    const QImage packed = image.hasAlphaChannel() ? image : image.convertToFormat(QImage::Format_RGB888);
    heif_image* picture = nullptr;
    require(heif_image_create(image.width(), image.height(), heif_colorspace_RGB,
                              image.hasAlphaChannel() ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB,
                              &picture));
    const Owned<heif_image, heif_image_release> pictureOwner(picture);
    require(heif_image_add_plane(picture, heif_channel_interleaved, image.width(), image.height(), 8));
    int stride = 0;
    std::uint8_t* rows = heif_image_get_plane(picture, heif_channel_interleaved, &stride);
    for (int y = 0; y < image.height(); ++y) {
        std::copy_n(packed.constScanLine(y), image.width() * packed.depth() / 8, rows + std::ptrdiff_t(y) * stride);
    }

    const Owned<heif_color_profile_nclx, heif_nclx_color_profile_free> codes(heif_nclx_color_profile_alloc());
    const Owned<heif_encoding_options, heif_encoding_options_free> options(heif_encoding_options_alloc());
    options->image_orientation = heif_orientation(metadata.orientation);
    if (metadata.profile.empty()) {
        codes->color_primaries = heif_color_primaries(settings.primaries);
        codes->transfer_characteristics = heif_transfer_characteristics(settings.transfer);
        require(heif_image_set_nclx_color_profile(picture, codes.get()));
        options->output_nclx_profile = codes.get();
        options->macOS_compatibility_workaround_no_nclx_profile = 0;
    } else {
        require(heif_image_set_raw_color_profile(picture, "prof", metadata.profile.data(), metadata.profile.size()));
    }
    heif_image_handle* handle = nullptr;
    require(heif_context_encode_image(context.get(), picture, encoder, options.get(), &handle));
    const Owned<heif_image_handle, heif_image_handle_release> handleOwner(handle);
    if (!metadata.exif.empty()) {
        require(heif_context_add_exif_metadata(context.get(), handle, metadata.exif.data(), int(metadata.exif.size())));
    }

    for (int i = 1; i < settings.pictures; ++i) {
        require(heif_context_encode_image(context.get(), picture, encoder, options.get(), nullptr));
    }

    Bytes bytes;
    heif_writer writer{1, [](heif_context*, const void* data, std::size_t size, void* out) {
                           append(out, data, size);
                           return heif_error{heif_error_Ok, heif_suberror_Unspecified, ""};
                       }};
    require(heif_context_write(context.get(), &writer, &bytes));
    return bytes;
}

Bytes jpegXlFile(const QImage& image, const Metadata& metadata, const JpegXlSettings& settings)
{
    const JxlEncoderPtr owner = JxlEncoderMake(nullptr);
    JxlEncoder* encoder = owner.get();
    const bool hasAlpha = image.hasAlphaChannel();
    JxlBasicInfo info;
    JxlEncoderInitBasicInfo(&info);
    info.xsize = image.width();
    info.ysize = image.height();
    info.alpha_bits = hasAlpha ? 8 : 0;
    info.num_extra_channels = hasAlpha ? 1 : 0;
    info.uses_original_profile = settings.lossless ? JXL_TRUE : JXL_FALSE;
    info.orientation = JxlOrientation(metadata.orientation);
    info.have_animation = settings.frames > 1 ? JXL_TRUE : JXL_FALSE;
    JxlEncoderUseBoxes(encoder);
    JxlEncoderSetBasicInfo(encoder, &info);
    JxlColorEncoding srgb{};
    JxlColorEncodingSetToSRGB(&srgb, JXL_FALSE);
    metadata.profile.empty() ? JxlEncoderSetColorEncoding(encoder, &srgb)
                             : JxlEncoderSetICCProfile(encoder, metadata.profile.data(), metadata.profile.size());
    JxlEncoderFrameSettings* frame = JxlEncoderFrameSettingsCreate(encoder, nullptr);
    JxlEncoderFrameSettingsSetOption(frame, JXL_ENC_FRAME_SETTING_EFFORT, 3);
    JxlEncoderSetFrameLossless(frame, info.uses_original_profile);
    const QImage packed = hasAlpha ? image : image.convertToFormat(QImage::Format_RGB888);
    const JxlPixelFormat layout{hasAlpha ? 4U : 3U, JXL_TYPE_UINT8, JXL_NATIVE_ENDIAN, 4};
    for (int i = 0; i < settings.frames; ++i) {
        require(JxlEncoderAddImageFrame(frame, &layout, packed.constBits(), packed.sizeInBytes()) == JXL_ENC_SUCCESS,
                "JPEG XL");
    }
    if (!metadata.exif.empty()) {
        const Bytes box = joined({"\0\0\0\0", 4}, metadata.exif);
        JxlEncoderAddBox(encoder, "Exif", box.data(), box.size(), JXL_TRUE);
    }
    JxlEncoderCloseInput(encoder);

    Bytes bytes(image.sizeInBytes() + 65536);
    std::uint8_t* next = bytes.data();
    std::size_t room = bytes.size();
    require(JxlEncoderProcessOutput(encoder, &next, &room) == JXL_ENC_SUCCESS, "JPEG XL");
    bytes.resize(bytes.size() - room);
    return bytes;
}

Bytes qtFile(const QImage& image, const char* format)
{
    QBuffer buffer;
    require(image.save(&buffer, format), format);
    return {buffer.data().begin(), buffer.data().end()};
}

} // namespace tinct::test
