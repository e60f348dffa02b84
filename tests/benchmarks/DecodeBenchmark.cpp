// Times the decoding and the indexing of each format beside the least that the format's own library must do.
//
//     DecodeBenchmark [FOLDER...]
//
// The pictures are made up, small and large, and then come the real ones of each FOLDER. All figures are CPU time.
//
//     decode_ratio = our decoding / the library's, which leaves out shrinking, profiles, turning and metadata
//     index_ratio  = our decoding and extraction / (the library's decoding + the fixed cost)
//
// The fixed cost is the extraction of the same picture, already decoded and at the working size.

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/features/Descriptors.h"
#include "core/imaging/Owned.h"
#include "core/imaging/Shrinker.h"
#include "core/library/workers/Extraction.h"
#include "tests/core/imaging/encoders/Encoders.h"
#include "tests/core/imaging/encoders/HeicGrid.h"
#include "tests/core/imaging/encoders/TiffStructure.h"
#include "tests/support/Scenes.h"
#include "tests/support/TempFolder.h"

#include <benchmark/benchmark.h>
#include <jxl/decode_cxx.h>
#include <libheif/heif.h>
#include <libraw/libraw.h>
#include <png.h>
#include <tiffio.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <ctime>
#include <map>
#include <random>

namespace tinct {
namespace {

using namespace test;

struct Input {
    ByteView bytes;
    Path path;
    QSize size; ///< As stored, or on its side.
};

/// A scene with a sensor's noise, so that it compresses like a photo.
QImage photo(QSize size)
{
    QImage image = scene(1, {800, 600})
                       .scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                       .convertToFormat(QImage::Format_RGBX8888);
    std::minstd_rand random(1);
    uchar* samples = image.bits();
    for (qsizetype i = 0; i < image.sizeInBytes(); i += 4) {
        const int noise = int(random() % 13) - 6;
        std::transform(samples + i, samples + i + 3, samples + i,
                       [&](int level) { return std::clamp(level + noise, 0, 255); });
    }
    return image;
}

/// A baseline that failed would be a fast one.
void require(bool succeeded)
{
    if (!succeeded) {
        throw Error("The library cannot decode it.");
    }
}

/// The greatest of 1, 2, 4 and 8 by which a picture can be divided and still be large enough.
int divisorFor(QSize size)
{
    int divisor = 8;
    while (divisor > 1 && std::max(size.width(), size.height()) / divisor < workingDecodeOptions().atLeast) {
        divisor /= 2;
    }
    return divisor;
}

void libjpeg(const Input& input)
{
    const Owned<void, tjDestroy> decoder(tjInitDecompress());
    int width = 0;
    int height = 0;
    int sampling = 0;
    int space = 0;
    require(
        tjDecompressHeader3(decoder.get(), input.bytes.data(), input.bytes.size(), &width, &height, &sampling, &space)
        == 0);
    const tjscalingfactor scale{1, divisorFor({width, height})};
    QImage pixels(TJSCALED(width, scale), TJSCALED(height, scale), QImage::Format_RGBX8888);
    const int status =
        tjDecompress2(decoder.get(), input.bytes.data(), input.bytes.size(), pixels.bits(), pixels.width(), 0,
                      pixels.height(), space == TJCS_CMYK || space == TJCS_YCCK ? TJPF_CMYK : TJPF_RGBX, 0);
    require(status == 0 || tjGetErrorCode(decoder.get()) == TJERR_WARNING);
}

void libpng(const Input& input)
{
    const Owned<std::FILE, std::fclose> file(std::fopen(input.path.c_str(), "rb"));
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, [](png_structp, const char*) {});
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file.get());
    png_read_info(png, info);
    Bytes row(png_get_rowbytes(png, info));
    for (std::size_t left = std::size_t(png_set_interlace_handling(png)) * png_get_image_height(png, info); left > 0;
         --left) {
        png_read_row(png, row.data(), nullptr);
    }
    png_destroy_read_struct(&png, &info, nullptr);
}

void libtiff(const Input& input)
{
    TIFFSetWarningHandler(nullptr);
    const Owned<TIFF, TIFFClose> tiff(TIFFOpen(input.path.c_str(), "r"));
    const bool tiled = TIFFIsTiled(tiff.get()) != 0;
    Bytes block((tiled ? TIFFTileSize : TIFFStripSize)(tiff.get()));
    for (std::uint32_t i = 0; i < (tiled ? TIFFNumberOfTiles : TIFFNumberOfStrips)(tiff.get()); ++i) {
        require((tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff.get(), i, block.data(), -1) > 0);
    }
}

void libwebp(const Input& input)
{
    const QSize target = fitted(input.size, workingDecodeOptions().atMost);
    WebPDecoderConfig config;
    WebPInitDecoderConfig(&config);
    config.options = {
        .use_scaling = target != input.size, .scaled_width = target.width(), .scaled_height = target.height()};
    require(WebPDecode(input.bytes.data(), input.bytes.size(), &config) == VP8_STATUS_OK);
    WebPFreeDecBuffer(&config.output);
}

/// In whatever planes libheif has the pixels, and not turned.
void libheif(const Input& input)
{
    const Owned<heif_context, heif_context_free> context(heif_context_alloc());
    heif_context_set_max_decoding_threads(context.get(), 0);
    heif_context_read_from_memory_without_copy(context.get(), input.bytes.data(), input.bytes.size(), nullptr);
    heif_image_handle* handle = nullptr;
    require(heif_context_get_primary_image_handle(context.get(), &handle).code == heif_error_Ok);
    const Owned<heif_image_handle, heif_image_handle_release> handleOwner(handle);
    const Owned<heif_decoding_options, heif_decoding_options_free> options(heif_decoding_options_alloc());
    options->ignore_transformations = 1;
    heif_image* image = nullptr;
    require(heif_decode_image(handle, &image, heif_colorspace_undefined, heif_chroma_undefined, options.get()).code
            == heif_error_Ok);
    heif_image_release(image);
}

void libjxl(const Input& input)
{
    const JxlDecoderPtr decoder = JxlDecoderMake(nullptr);
    JxlDecoderSubscribeEvents(decoder.get(), JXL_DEC_FULL_IMAGE);
    JxlDecoderSetInput(decoder.get(), input.bytes.data(), input.bytes.size());
    JxlDecoderProcessInput(decoder.get());
    QImage pixels(input.size, QImage::Format_RGB888);
    const JxlPixelFormat layout{3, JXL_TYPE_UINT8, JXL_NATIVE_ENDIAN, 4};
    JxlDecoderSetImageOutBuffer(decoder.get(), &layout, pixels.bits(), pixels.sizeInBytes());
    require(JxlDecoderProcessInput(decoder.get()) == JXL_DEC_FULL_IMAGE);
}

void libraw(const Input& input)
{
    const auto raw = std::make_unique<LibRaw>();
    raw->imgdata.params.half_size = divisorFor(input.size) > 1 ? 1 : 0;
    raw->imgdata.params.user_qual = 2;
    require(raw->open_file(input.path.c_str()) == LIBRAW_SUCCESS);
    const libraw_thumbnail_t& preview = raw->imgdata.thumbnail;
    if (std::max(preview.twidth, preview.theight) >= workingDecodeOptions().atLeast
        && raw->unpack_thumb() == LIBRAW_SUCCESS) {
        if (preview.tformat == LIBRAW_THUMBNAIL_JPEG) {
            libjpeg({.bytes = bytesOf(std::span(preview.thumb, preview.tlength))});
        }
        return;
    }
    require(raw->unpack() == LIBRAW_SUCCESS && raw->dcraw_process() == LIBRAW_SUCCESS);
    LibRaw::dcraw_clear_mem(raw->dcraw_make_mem_image());
}

void qt(const Input& input)
{
    require(!QImage::fromData(input.bytes.data(), int(input.bytes.size())).isNull());
}

void measure(benchmark::State& state, const Path& path)
{
    const std::map<QString, void (*)(const Input&)> libraries{{"JPEG", libjpeg},   {"PNG", libpng},   {"TIFF", libtiff},
                                                              {"WebP", libwebp},   {"HEIC", libheif}, {"AVIF", libheif},
                                                              {"JPEG XL", libjxl}, {"RAW", libraw},   {"GIF", qt},
                                                              {"BMP", qt},         {"PPM", qt}};
    const SharedBytes file = mapFile(path);
    const auto decode = [&] { return decodePicture(file.view(), workingDecodeOptions()); };
    const Picture picture = decode();
    const Picture working{workingPicture(picture.pixels), picture.info};

    constexpr double unmeasured = std::numeric_limits<double>::max();
    double library = unmeasured;
    double decoding = unmeasured;
    double fixed = unmeasured;
    double indexing = unmeasured;
    const auto keepBest = [](double& best, const std::function<void()>& work) {
        const std::clock_t start =
            std::clock(); // Of the whole process, for libheif's codecs have threads of their own.
        work();
        best = std::min(best, 1000.0 * double(std::clock() - start) / CLOCKS_PER_SEC);
    };
    for ([[maybe_unused]] auto iteration : state) {
        keepBest(library, [&] { libraries.at(picture.info.format)({file.view(), path, picture.info.size}); });
        keepBest(decoding, decode);
        keepBest(fixed, [&] { benchmark::DoNotOptimize(extract(working, IndexDepth::Full)); });
        keepBest(indexing, [&] { benchmark::DoNotOptimize(extract(decode(), IndexDepth::Full)); });
        state.SetIterationTime(indexing / 1000);
    }
    state.counters = {{"library_ms", library}, {"decode_ms", decoding}, {"decode_ratio", decoding / library},
                      {"fixed_ms", fixed},     {"index_ms", indexing},  {"index_ratio", indexing / (library + fixed)}};
}

void add(const QString& name, int iterations, const std::function<void(benchmark::State&)>& run)
{
    const auto guarded = [=](benchmark::State& state) {
        try {
            run(state);
        } catch (const Error& error) {
            state.SkipWithError(error.what());
        }
    };
    benchmark::RegisterBenchmark(qPrintable(name), guarded)
        ->Iterations(iterations)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
}

Bytes tiffOf(const QImage& image, int bits, int compression)
{
    return tiffFile(image.size(), samplesOf(image), {.bits = bits, .compression = compression});
}

Bytes faxOf(const QImage& image)
{
    const auto isDark = [samples = samplesOf(image)](int x, int y, int) { return samples(x, y, 1) < 0.5 ? 1.0 : 0.0; };
    return tiffFile(
        image.size(), isDark,
        {.photometric = PHOTOMETRIC_MINISWHITE, .samples = 1, .bits = 1, .compression = COMPRESSION_CCITTFAX4});
}

const auto formats = std::to_array<std::pair<const char*, Bytes (*)(const QImage&)>>({
    {"jpeg", [](const QImage& image) { return jpegFile(image, {.exif = exifBlock()}); }},
    {"jpeg-progressive", [](const QImage& image) { return jpegFile(image, {}, {.progressive = true}); }},
    {"png", [](const QImage& image) { return pngFile(image); }},
    {"tiff-lzw", [](const QImage& image) { return tiffOf(image, 8, COMPRESSION_LZW); }},
    {"tiff-uncompressed", [](const QImage& image) { return tiffOf(image, 8, COMPRESSION_NONE); }},
    {"tiff-16-bit-zip", [](const QImage& image) { return tiffOf(image, 16, COMPRESSION_ADOBE_DEFLATE); }},
    {"tiff-16-bit-uncompressed", [](const QImage& image) { return tiffOf(image, 16, COMPRESSION_NONE); }},
    {"tiff-fax", faxOf},
    {"webp", [](const QImage& image) { return webpFile({image}); }},
    {"heic", [](const QImage& image) { return image.width() > 1000 ? heicGridFile(image) : heifFile(image); }},
    {"avif", [](const QImage& image) { return heifFile(image, {}, {.av1 = true}); }},
    {"jpeg-xl", [](const QImage& image) { return jpegXlFile(image); }},
    {"raw-preview", [](const QImage& image) { return dngFile(image, image); }},
    {"raw-developed", [](const QImage& image) { return dngFile(image, flat(Qt::gray)); }},
    {"gif", [](const QImage& image) { return gifFile({image}); }},
    {"bmp", [](const QImage& image) { return qtFile(image, "BMP"); }},
});

void addMadeUpPictures(QSize size, int iterations)
{
    for (const auto& [format, encode] : formats) {
        add(QStringLiteral("%1/%2x%3").arg(format).arg(size.width()).arg(size.height()), iterations,
            [size, encode](benchmark::State& state) {
                measure(state, TempFolder().write("picture", encode(photo(size))));
            });
    }
}

/// Smaller files are test patterns, of which the fixed cost is nearly all.
void addRealPictures(std::span<const Path> folders)
{
    constexpr std::uintmax_t leastBytes = 40'000;
    for (const Path& path : filesBelow(folders)) {
        if (hasPictureExtension(path) && std::filesystem::file_size(path) >= leastBytes) {
            add("real/" + toText(path.filename()), 3, [path](benchmark::State& state) { measure(state, path); });
        }
    }
}

} // namespace
} // namespace tinct

int main(int argc, char** argv)
{
    benchmark::Initialize(&argc, argv);
    tinct::addMadeUpPictures({800, 600}, 5);
    tinct::addMadeUpPictures({4000, 3000}, 3);
    tinct::addRealPictures(std::vector<tinct::Path>(argv + 1, argv + argc));
    benchmark::RunSpecifiedBenchmarks();
}
