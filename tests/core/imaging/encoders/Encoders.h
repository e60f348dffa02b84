#pragma once

#include "core/base/Bytes.h"

#include <QImage>

#include <functional>

// Writes the picture files that the decoders are tested and timed on. Images are RGBX8888 or RGBA8888.

namespace tinct::test {

struct Metadata {
    Bytes profile;       ///< ICC.
    Bytes exif;          ///< From exifBlock().
    int orientation = 1; ///< For the formats that have a field of their own: TIFF, HEIF, JPEG XL and DNG.
};

struct JpegSettings {
    enum class Model { Color, Gray, Cmyk, Ycck }; ///< The inks are ideal, and there is no black.

    Model model = Model::Color;
    bool progressive = false;
    int restartUnits = 0;
    QSize lumaBlocks{2, 2}; ///< For each block of chroma, in a color file.
    int quality = 92;
    bool optimizedCodes = false;
};

[[nodiscard]] Bytes jpegFile(const QImage& image, const Metadata& metadata = {}, const JpegSettings& settings = {});

struct PngSettings {
    bool interlaced = false;
    double gamma = 0; ///< For the gAMA chunk, if not zero.
};

/// Also takes RGBA64. EXIF follows the pixels.
[[nodiscard]] Bytes pngFile(const QImage& image, const Metadata& metadata = {}, const PngSettings& settings = {});

/// Animated if there are several frames.
[[nodiscard]] Bytes webpFile(const QList<QImage>& frames, const Metadata& metadata = {});

/// In 216 colors. The frames are of one size.
[[nodiscard]] Bytes gifFile(const QList<QImage>& frames);

struct HeifSettings {
    bool av1 = false;
    int primaries = 1; ///< Codes of H.273, written if there is no profile.
    int transfer = 13;
    int pictures = 1; ///< All the same.
};

[[nodiscard]] Bytes heifFile(const QImage& image, const Metadata& metadata = {}, const HeifSettings& settings = {});

struct JpegXlSettings {
    bool lossless = false;
    int frames = 1; ///< All the same.
};

[[nodiscard]] Bytes jpegXlFile(const QImage& image, const Metadata& metadata = {}, const JpegXlSettings& settings = {});

/// The numbers are libtiff's.
struct TiffSettings {
    int photometric = 2;
    int samples = 3;
    int bits = 8;
    bool floats = false;
    int extraSample = -1; ///< The kind of the last sample, if it is not a color.
    int compression = 5;
    bool planar = false;
    bool tiled = false;
    int rowsPerStrip = 16;
    const char* mode = "w"; ///< "wb" is big-endian, "w8" is BigTIFF.
    int pages = 1;          ///< The later ones are black.
    const char* make = nullptr;
    const char* captured = nullptr; ///< For an EXIF directory.
};

/// One sample of one pixel, from 0 to 1.
using SampleSource = std::function<double(int x, int y, int sample)>;

[[nodiscard]] SampleSource samplesOf(const QImage& image);

/// A palette is a ramp from red to blue.
[[nodiscard]] Bytes tiffFile(QSize size, const SampleSource& source, const TiffSettings& settings = {},
                             const Metadata& metadata = {});

/// What a sensor with a strong green cast records of `image`, behind a JPEG of `preview`.
[[nodiscard]] Bytes dngFile(const QImage& image, const QImage& preview, int orientation = 1);

/// The numbers are those of BITMAPV5HEADER.
struct MaskedBmpSettings {
    std::uint32_t headerBytes = 56;
    std::uint32_t method = 3;
    std::array<std::uint32_t, 4> masks{0xFF0000, 0xFF00, 0xFF, 0xFF000000};
};

/// With 32 bits a pixel. Alpha is left at zero for an image without it.
[[nodiscard]] Bytes maskedBmpFile(const QImage& image, const MaskedBmpSettings& settings);

struct Jpeg2000Settings {
    bool isBareCodestream = false;
};

/// Lossless.
[[nodiscard]] Bytes jpeg2000File(const QImage& image, const Jpeg2000Settings& settings = {});

[[nodiscard]] Bytes tgaFile(const QImage& image);

[[nodiscard]] Bytes qtFile(const QImage& image, const char* format);

} // namespace tinct::test
