#include "core/base/Files.h"
#include "core/imaging/Owned.h"
#include "tests/core/imaging/encoders/Encoders.h"
#include "tests/core/imaging/encoders/TiffStructure.h"

#include <QColorSpace>
#include <QFloat16>
#include <QTemporaryFile>
#include <QtEndian>
#include <tiffio.h>

#include <cmath>

namespace tinct::test {
namespace {

void putSample(std::uint8_t* row, std::size_t index, double value, const TiffSettings& settings)
{
    const int bits = settings.bits;
    const auto level = std::uint32_t(std::llround(value * double((1ULL << std::min(bits, 32)) - 1)));
    std::uint8_t* place = row + index * bits / 8;
    if (settings.floats) {
        bits == 16 ? qToUnaligned(qfloat16(float(value)), place) : qToUnaligned(float(value), place);
    } else if (bits % 8 == 0) {
        std::memcpy(place, &level, bits / 8);
    } else {
        for (std::size_t bit = 0, at = index * bits; bit < std::size_t(bits); ++bit, ++at) {
            row[at / 8] |= (level >> (bits - 1 - bit) & 1) << (7 - at % 8);
        }
    }
}

void describe(TIFF* tiff, QSize size, QSize block, const TiffSettings& settings, const Metadata& metadata)
{
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, size.width());
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, size.height());
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, settings.photometric);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, settings.samples);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, settings.bits);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, settings.floats ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, settings.compression);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, settings.planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_ORIENTATION, metadata.orientation);
    TIFFSetField(tiff, settings.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, block.height());
    if (settings.tiled) {
        TIFFSetField(tiff, TIFFTAG_TILEWIDTH, block.width());
    }
    if (settings.compression == COMPRESSION_JPEG) {
        TIFFSetField(tiff, TIFFTAG_JPEGQUALITY, 92);
        TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    } else if (settings.photometric == PHOTOMETRIC_YCBCR) {
        TIFFSetField(tiff, TIFFTAG_YCBCRSUBSAMPLING, 1, 1);
    }
    if (const auto kind = std::uint16_t(settings.extraSample); settings.extraSample >= 0) {
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &kind);
    }
    if (settings.make != nullptr) {
        TIFFSetField(tiff, TIFFTAG_MAKE, settings.make);
        TIFFSetField(tiff, TIFFTAG_MODEL, "One");
    }
    if (!metadata.profile.empty()) {
        TIFFSetField(tiff, TIFFTAG_ICCPROFILE, std::uint32_t(metadata.profile.size()), metadata.profile.data());
    }
    if (settings.photometric == PHOTOMETRIC_PALETTE) {
        std::vector<std::uint16_t> rising(std::size_t(1) << settings.bits);
        std::ranges::generate(rising, [&, i = 0]() mutable { return 65535 * i++ / (rising.size() - 1); });
        const std::vector<std::uint16_t> falling(rising.rbegin(), rising.rend());
        const std::vector<std::uint16_t> zeros(rising.size());
        TIFFSetField(tiff, TIFFTAG_COLORMAP, falling.data(), zeros.data(), rising.data());
    }
}

/// `area` is a tile, which may reach past the picture, or a strip.
void writeBlock(TIFF* tiff, QSize size, QRect area, int plane, const SampleSource& source, const TiffSettings& settings)
{
    const int samples = settings.planar ? 1 : settings.samples;
    const std::size_t rowBytes = (std::size_t(area.width()) * samples * settings.bits + 7) / 8;
    const QRect inside = area & QRect({}, size);
    Bytes data(rowBytes * (settings.tiled ? area : inside).height());
    for (int y = 0; y < inside.height(); ++y) {
        for (int i = 0; i < inside.width() * samples; ++i) {
            putSample(&data[y * rowBytes], i, source(area.x() + i / samples, area.y() + y, plane + i % samples),
                      settings);
        }
    }
    if (settings.tiled) {
        TIFFWriteTile(tiff, data.data(), area.x(), area.y(), 0, plane);
    } else {
        TIFFWriteEncodedStrip(tiff, TIFFComputeStrip(tiff, area.y(), plane), data.data(), tmsize_t(data.size()));
    }
}

void writePage(TIFF* tiff, QSize size, const SampleSource& source, const TiffSettings& settings,
               const Metadata& metadata)
{
    const QSize block = settings.tiled ? QSize(48, 32) : QSize(size.width(), settings.rowsPerStrip);
    describe(tiff, size, block, settings, metadata);
    for (int plane = 0; plane < (settings.planar ? settings.samples : 1); ++plane) {
        for (int top = 0; top < size.height(); top += block.height()) {
            for (int left = 0; left < size.width(); left += block.width()) {
                writeBlock(tiff, size, {{left, top}, block}, plane, source, settings);
            }
        }
    }
    TIFFWriteDirectory(tiff);
}

} // namespace

SampleSource samplesOf(const QImage& image)
{
    return [image](int x, int y, int sample) { return image.constScanLine(y)[4 * x + sample] / 255.0; };
}

Bytes tiffFile(QSize size, const SampleSource& source, const TiffSettings& settings, const Metadata& metadata)
{
    QTemporaryFile file;
    file.open();
    const Path path = toPath(file.fileName());
    const Owned<TIFF, TIFFClose> tiff(TIFFOpen(path.c_str(), settings.mode));
    if (settings.captured != nullptr) {
        std::uint64_t offset = 0;
        TIFFCreateEXIFDirectory(tiff.get());
        TIFFSetField(tiff.get(), EXIFTAG_DATETIMEORIGINAL, settings.captured);
        TIFFWriteCustomDirectory(tiff.get(), &offset);
        TIFFFreeDirectory(tiff.get());
        TIFFCreateDirectory(tiff.get());
        TIFFSetField(tiff.get(), TIFFTAG_EXIFIFD, offset);
    }
    for (int page = 0; page < settings.pages; ++page) {
        writePage(tiff.get(), size, page == 0 ? source : [](int, int, int) { return 0.0; }, settings, metadata);
    }
    const SharedBytes bytes = mapFile(path);
    return {bytes.view().begin(), bytes.view().end()};
}

Bytes dngFile(const QImage& image, const QImage& preview, int orientation)
{
    using T = TiffStructure;
    const std::vector<double> neutral{0.4, 1, 0.6};
    QImage light = image.convertToFormat(QImage::Format_RGBX64);
    light.setColorSpace(QColorSpace::SRgb);
    light.convertToColorSpace(QColorSpace::SRgbLinear);
    std::vector<std::uint16_t> mosaic;
    for (int y = 0; y < light.height(); ++y) {
        const auto* row = reinterpret_cast<const std::uint16_t*>(light.constScanLine(y));
        for (int x = 0; x < light.width(); ++x) {
            const int color = x % 2 + y % 2;
            mosaic.push_back(std::uint16_t(row[4 * x + color] * neutral[color]));
        }
    }

    TiffStructure tiff;
    T::Directory sensor = tiff.image(image.size(), 16, PHOTOMETRIC_CFA, bytesOf(mosaic));
    sensor[TIFFTAG_SUBFILETYPE] = T::number(0);
    sensor[TIFFTAG_CFAREPEATPATTERNDIM] = T::shorts({2, 2});
    sensor[TIFFTAG_CFAPATTERN] = T::bytes({0, 1, 1, 2});
    T::Directory first = tiff.image(preview.size(), 8, PHOTOMETRIC_YCBCR, jpegFile(preview));
    first[TIFFTAG_SUBFILETYPE] = T::number(FILETYPE_REDUCEDIMAGE);
    first[TIFFTAG_COMPRESSION] = T::shorts({COMPRESSION_JPEG});
    first[TIFFTAG_SAMPLESPERPIXEL] = T::shorts({3});
    first[TIFFTAG_BITSPERSAMPLE] = T::shorts({8, 8, 8});
    first[TIFFTAG_MAKE] = T::text("Example Camera Co., Ltd.");
    first[TIFFTAG_MODEL] = T::text("One");
    first[TIFFTAG_ORIENTATION] = T::shorts({std::uint16_t(orientation)});
    first[TIFFTAG_SUBIFD] = T::number(tiff.add(sensor));
    first[TIFFTAG_DNGVERSION] = T::bytes({1, 4, 0, 0});
    // From XYZ to the sensor's colors, which are those of sRGB.
    first[TIFFTAG_COLORMATRIX1] =
        T::fractions({3.2406, -1.5372, -0.4986, -0.9689, 1.8758, 0.0415, 0.0557, -0.2040, 1.0570});
    first[TIFFTAG_ASSHOTNEUTRAL] = T::fractions(neutral);
    first[EXIFTAG_DATETIMEORIGINAL] = T::text(ExifFields().captured);
    return tiff.finish(first);
}

} // namespace tinct::test
