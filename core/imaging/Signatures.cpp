#include "core/imaging/Signatures.h"

#include <QRegularExpression>
#include <QtEndian>

#include <algorithm>
#include <array>

namespace tinct {
namespace {

struct Signature {
    Container container;
    std::string_view start;
};

constexpr auto signatures = std::to_array<Signature>({
    {Container::Jpeg, "\xFF\xD8\xFF"sv},
    {Container::Png, "\x89PNG\r\n\x1A\n"sv},
    {Container::Tiff, "II*\0"sv},
    {Container::Tiff, "MM\0*"sv},
    {Container::Tiff, "II+\0"sv}, // BigTIFF
    {Container::Tiff, "MM\0+"sv},
    {Container::JpegXl, "\xFF\x0A"sv},
    {Container::JpegXl, "\0\0\0\x0CJXL \r\n\x87\n"sv},
    {Container::Gif, "GIF87a"sv},
    {Container::Gif, "GIF89a"sv},
    {Container::Jpeg2000, "\0\0\0\x0CjP  \r\n\x87\n"sv},
    {Container::Jpeg2000, "\xFF\x4F\xFF\x51"sv},
    {Container::Raw, "IIRO\x08\0"sv}, // Olympus
    {Container::Raw, "IIRS\x08\0"sv},
    {Container::Raw, "MMOR\0\0"sv},
    {Container::Raw, "IIU\0"sv},                // Panasonic, Leica
    {Container::Raw, "FUJIFILMCCD-RAW"sv},      // Fujifilm
    {Container::Raw, "II\x1A\0\0\0HEAPCCDR"sv}, // Canon CRW
    {Container::Raw, "\0MRM"sv},                // Minolta
    {Container::Raw, "FOVb"sv},                 // Sigma
});

/// HEIF, AVIF and Canon's CR3 share their container with MP4 and QuickTime videos, and differ in its list of brands.
Container brandedContainer(ByteView file)
{
    const std::size_t end = std::min<std::size_t>(qFromBigEndian<std::uint32_t>(file.data()), file.size());
    const auto hasBrand = [&](std::initializer_list<std::string_view> brands) {
        for (std::size_t offset = 8; offset + 4 <= end; offset += 4) {
            if (std::ranges::count(brands, textOf(file).substr(offset, 4)) > 0) {
                return true;
            }
        }
        return false;
    };
    if (hasBrand({"crx "})) {
        return Container::Raw;
    }
    if (hasBrand({"avif", "avis"})) {
        return Container::Avif;
    }
    return hasBrand({"heic", "heix", "heim", "heis", "mif1", "msf1"}) ? Container::Heic : Container::Unknown;
}

/// "P1" to "P6", then a width and a height, with any white space and comments between them.
bool isNetpbm(ByteView file)
{
    static const QRegularExpression header(QStringLiteral(R"(^P[1-6](?:(?:\s|#[^\r\n]*+)++\d++){2}[\s#])"));
    return startsWith(file, "P") && header.match(QString::fromLatin1(QByteArrayView(file))).hasMatch();
}

/// TGA has no signature, so this checks that the header's kind of picture, of color map and of pixel go together.
bool isTga(ByteView file)
{
    constexpr std::size_t headerBytes = 18;
    constexpr int runLengthBit = 8;
    if (file.size() <= headerBytes) {
        return false;
    }
    const int kind = file[2] & ~runLengthBit;
    const bool hasColorMap = file[1] == 1;
    return file[1] <= 1 && kind >= 1 && kind <= 3 && (hasColorMap || kind != 1)
        && std::ranges::count(std::array{8, 15, 16, 24, 32}, file[16]) > 0;
}

} // namespace

Container containerOf(ByteView file)
{
    file = file.first(std::min<std::size_t>(file.size(), 4096));
    for (const Signature& signature : signatures) {
        if (startsWith(file, signature.start)) {
            return signature.container;
        }
    }
    if (startsWith(file, "ftyp"sv, 4)) {
        return brandedContainer(file);
    }
    if (startsWith(file, "RIFF"sv) && startsWith(file, "WEBP"sv, 8)) {
        return Container::Webp;
    }
    // Text can start with "BM" too, but does not go on with the size of a small header.
    if (startsWith(file, "BM"sv) && startsWith(file, "\0\0\0"sv, 15)) {
        return Container::Bmp;
    }
    if (isNetpbm(file)) {
        return Container::Netpbm;
    }
    if (startsWith(file, "\0\0\1\0"sv)) {
        return Container::Ico;
    }
    return isTga(file) ? Container::Tga : Container::Unknown;
}

} // namespace tinct
