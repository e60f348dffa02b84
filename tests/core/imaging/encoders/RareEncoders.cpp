#include "core/base/Files.h"
#include "core/imaging/Owned.h"
#include "core/imaging/Signatures.h"
#include "tests/core/imaging/encoders/Encoders.h"

#include <QTemporaryFile>
#include <openjpeg.h>

#include <stdexcept>

namespace tinct::test {

Bytes maskedBmpFile(const QImage& image, const MaskedBmpSettings& settings)
{
    constexpr std::uint32_t fileHeaderBytes = 14;
    constexpr std::uint32_t headerBytesWithMasks = 56;
    const std::uint32_t start = fileHeaderBytes + std::max(settings.headerBytes, headerBytesWithMasks);
    const std::uint32_t planesAndBits = 32 << 16 | 1;
    ByteWriter writer;
    writer.putMagic("BM");
    writer.put(std::array<std::uint32_t, 13>{start + std::uint32_t(image.sizeInBytes()), 0, start, settings.headerBytes,
                                             std::uint32_t(image.width()), std::uint32_t(image.height()), planesAndBits,
                                             settings.method});
    writer.put(settings.masks);
    for (std::uint32_t written = headerBytesWithMasks; written < settings.headerBytes; ++written) {
        writer.put<std::uint8_t>(0);
    }
    for (int y = image.height() - 1; y >= 0; --y) {
        for (const uchar* pixel = image.constScanLine(y); pixel < image.constScanLine(y) + image.bytesPerLine();
             pixel += 4) {
            std::uint32_t packed = 0;
            for (int channel = 0; channel < (image.hasAlphaChannel() ? 4 : 3); ++channel) {
                const std::uint64_t mask = settings.masks[channel];
                packed |= mask * pixel[channel] / 255 & mask;
            }
            writer.put(packed);
        }
    }
    return writer.take();
}

Bytes jpeg2000File(const QImage& image, const Jpeg2000Settings& settings)
{
    const opj_image_cmptparm_t layout{
        .dx = 1, .dy = 1, .w = unsigned(image.width()), .h = unsigned(image.height()), .prec = 8};
    std::vector layouts(image.hasAlphaChannel() ? 4 : 3, layout);
    const Owned<opj_image_t, opj_image_destroy> picture(
        opj_image_create(unsigned(layouts.size()), layouts.data(), OPJ_CLRSPC_SRGB));
    picture->x1 = layout.w;
    picture->y1 = layout.h;
    for (std::size_t channel = 0; channel < layouts.size(); ++channel) {
        for (std::size_t i = 0; i < std::size_t(layout.w) * layout.h; ++i) {
            picture->comps[channel].data[i] = image.constBits()[4 * i + channel];
        }
    }
    opj_cparameters_t parameters;
    opj_set_default_encoder_parameters(&parameters);
    parameters.numresolution = 3;

    QTemporaryFile file;
    file.open();
    const Path path = toPath(file.fileName());
    const Owned<opj_codec_t, opj_destroy_codec> codec(
        opj_create_compress(settings.isBareCodestream ? OPJ_CODEC_J2K : OPJ_CODEC_JP2));
    Owned<opj_stream_t, opj_stream_destroy> stream(opj_stream_create_default_file_stream(path.c_str(), OPJ_FALSE));
    if (!opj_setup_encoder(codec.get(), &parameters, picture.get())
        || !opj_start_compress(codec.get(), picture.get(), stream.get()) || !opj_encode(codec.get(), stream.get())
        || !opj_end_compress(codec.get(), stream.get())) {
        throw std::runtime_error("JPEG 2000");
    }
    stream.reset(); // Closes the file.
    return copyOf(readFile(path).view());
}

Bytes tgaFile(const QImage& image)
{
    constexpr std::uint16_t trueColor = 2;
    constexpr std::uint16_t bitsAndTopRowFirst = 0x20 << 8 | 24;
    ByteWriter writer;
    writer.put(std::array<std::uint16_t, 9>{0, trueColor, 0, 0, 0, 0, std::uint16_t(image.width()),
                                            std::uint16_t(image.height()), bitsAndTopRowFirst});
    for (const uchar* pixel = image.constBits(); pixel < image.constBits() + image.sizeInBytes(); pixel += 4) {
        writer.put(std::array{pixel[2], pixel[1], pixel[0]});
    }
    writer.put<std::uint64_t>(0);
    writer.put(std::to_array("TRUEVISION-XFILE."));
    return writer.take();
}

} // namespace tinct::test
