// Times decodePicture() on each format beside the least that the format's own library must do for the same pixels.
// The baselines leave out shrinking, profiles and metadata. Read the `ratio` column.

#include "core/imaging/Decode.h"
#include "core/imaging/Owned.h"
#include "core/imaging/Shrinker.h"
#include "tests/core/imaging/encoders/Encoders.h"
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
#include <random>

namespace tinct {
namespace {

using namespace test;

struct Input {
    Bytes bytes;
    Path path;
    QSize size;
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

void turboJpeg(ByteView bytes, QSize size)
{
    int divisor = 8;
    while (divisor > 1 && size.width() / divisor < DecodeOptions().atLeast) {
        divisor /= 2;
    }
    QImage pixels(size / divisor, QImage::Format_RGBX8888);
    const Owned<void, tjDestroy> decoder(tjInitDecompress());
    tjDecompress2(decoder.get(), bytes.data(), bytes.size(), pixels.bits(), pixels.width(), 0, pixels.height(),
                  TJPF_RGBX, 0);
}

void libjpeg(const Input& input)
{
    turboJpeg(input.bytes, input.size);
}

void libpng(const Input& input)
{
    const Owned<std::FILE, std::fclose> file(std::fopen(input.path.c_str(), "rb"));
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file.get());
    png_read_info(png, info);
    Bytes row(png_get_rowbytes(png, info));
    for (int y = 0; y < input.size.height(); ++y) {
        png_read_row(png, row.data(), nullptr);
    }
    png_destroy_read_struct(&png, &info, nullptr);
}

void libtiff(const Input& input)
{
    const Owned<TIFF, TIFFClose> tiff(TIFFOpen(input.path.c_str(), "r"));
    Bytes strip(TIFFStripSize(tiff.get()));
    for (std::uint32_t i = 0; i < TIFFNumberOfStrips(tiff.get()); ++i) {
        TIFFReadEncodedStrip(tiff.get(), i, strip.data(), -1);
    }
}

void libwebp(const Input& input)
{
    const QSize target = fitted(input.size, DecodeOptions().atMost);
    WebPDecoderConfig config;
    WebPInitDecoderConfig(&config);
    config.options = {.use_scaling = 1, .scaled_width = target.width(), .scaled_height = target.height()};
    WebPDecode(input.bytes.data(), input.bytes.size(), &config);
    WebPFreeDecBuffer(&config.output);
}

void libheif(const Input& input)
{
    const Owned<heif_context, heif_context_free> context(heif_context_alloc());
    heif_context_read_from_memory_without_copy(context.get(), input.bytes.data(), input.bytes.size(), nullptr);
    heif_image_handle* handle = nullptr;
    heif_context_get_primary_image_handle(context.get(), &handle);
    heif_image* image = nullptr;
    heif_decode_image(handle, &image, heif_colorspace_RGB, heif_chroma_interleaved_RGB, nullptr);
    heif_image_release(image);
    heif_image_handle_release(handle);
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
    JxlDecoderProcessInput(decoder.get());
}

void librawPreview(const Input& input)
{
    const auto raw = std::make_unique<LibRaw>();
    raw->open_file(input.path.c_str());
    raw->unpack_thumb();
    turboJpeg(bytesOf(std::span(raw->imgdata.thumbnail.thumb, raw->imgdata.thumbnail.tlength)), input.size);
}

void librawDevelop(const Input& input)
{
    const auto raw = std::make_unique<LibRaw>();
    raw->imgdata.params.half_size = input.size.width() / 2 >= DecodeOptions().atLeast ? 1 : 0;
    raw->imgdata.params.user_qual = 2;
    raw->open_file(input.path.c_str());
    raw->unpack();
    raw->dcraw_process();
    LibRaw::dcraw_clear_mem(raw->dcraw_make_mem_image());
}

void qt(const Input& input)
{
    benchmark::DoNotOptimize(QImage::fromData(input.bytes.data(), int(input.bytes.size())));
}

/// Of the whole process, for libheif's codecs have threads of their own.
double cpuMilliseconds(const std::function<void()>& work)
{
    const std::clock_t start = std::clock();
    work();
    return 1000.0 * double(std::clock() - start) / CLOCKS_PER_SEC;
}

struct Case {
    const char* name;
    Bytes (*encode)(const QImage&);
    void (*baseline)(const Input&);
};

void decode(benchmark::State& state, const Case& format, QSize size)
{
    const TempFolder folder;
    Input input{.bytes = format.encode(photo(size)), .size = size};
    input.path = folder.write("picture", input.bytes);
    double ours = std::numeric_limits<double>::max();
    double theirs = ours;
    for ([[maybe_unused]] auto iteration : state) {
        theirs = std::min(theirs, cpuMilliseconds([&] { format.baseline(input); }));
        ours = std::min(ours, cpuMilliseconds([&] { benchmark::DoNotOptimize(decodePicture(input.bytes, {})); }));
        state.SetIterationTime(ours / 1000);
    }
    state.counters = {{"library_ms", theirs}, {"tinct_ms", ours}, {"ratio", ours / theirs}};
}

Bytes tiffOf(const QImage& image, int bits, int compression)
{
    return tiffFile(image.size(), samplesOf(image), {.bits = bits, .compression = compression});
}

const auto cases = std::to_array<Case>({
    {"jpeg", [](const QImage& image) { return jpegFile(image, {.exif = exifBlock()}); }, libjpeg},
    {"jpeg-progressive", [](const QImage& image) { return jpegFile(image, {}, {.progressive = true}); }, libjpeg},
    {"png", [](const QImage& image) { return pngFile(image); }, libpng},
    {"tiff-lzw", [](const QImage& image) { return tiffOf(image, 8, COMPRESSION_LZW); }, libtiff},
    {"tiff-16-bit-zip", [](const QImage& image) { return tiffOf(image, 16, COMPRESSION_ADOBE_DEFLATE); }, libtiff},
    {"tiff-uncompressed", [](const QImage& image) { return tiffOf(image, 8, COMPRESSION_NONE); }, libtiff},
    {"webp", [](const QImage& image) { return webpFile({image}); }, libwebp},
    {"heic", [](const QImage& image) { return heifFile(image); }, libheif},
    {"avif", [](const QImage& image) { return heifFile(image, {}, {.av1 = true}); }, libheif},
    {"jpeg-xl", [](const QImage& image) { return jpegXlFile(image); }, libjxl},
    {"raw-preview", [](const QImage& image) { return dngFile(image, image); }, librawPreview},
    {"raw-developed", [](const QImage& image) { return dngFile(image, flat(Qt::gray)); }, librawDevelop},
    {"gif", [](const QImage& image) { return gifFile({image}); }, qt},
    {"bmp", [](const QImage& image) { return qtFile(image, "BMP"); }, qt},
});

const bool registered = [] {
    for (const Case& format : cases) {
        for (const QSize size : {QSize(800, 600), QSize(4000, 3000)}) {
            const QString name =
                QStringLiteral("decode/%1/%2x%3").arg(format.name).arg(size.width()).arg(size.height());
            benchmark::RegisterBenchmark(qPrintable(name), decode, format, size)
                ->Iterations(size.width() < 1000 ? 10 : 3)
                ->UseManualTime()
                ->Unit(benchmark::kMillisecond);
        }
    }
    return true;
}();

} // namespace
} // namespace tinct

BENCHMARK_MAIN();
