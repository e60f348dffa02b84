#include "core/imaging/Inventory.h"
#include "core/imaging/Profiles.h"
#include "core/imaging/Signatures.h"
#include "tests/core/imaging/encoders/Editing.h"
#include "tests/core/imaging/encoders/Encoders.h"
#include "tests/core/imaging/encoders/TiffStructure.h"
#include "tests/fuzz/Fuzzer.h"

// The segments and chunks of JPEG, PNG and WebP, with their metadata and dates, and the pixels of BMP and JPEG 2000.

namespace tinct::test {

std::vector<Bytes> seeds()
{
    using T = TiffStructure;
    const QImage picture = seedPicture({16, 12});
    const Metadata metadata{.profile = adobeRgbProfile(),
                            .exif = exifBlock({.gps = {{1, T::text("N")}, {2, T::fractions({48, 6, 0})}}})};
    const std::string xmp = "<xmp:CreateDate>2021-01-14T18:31-05:00</xmp:CreateDate>";
    Bytes png = pngFile(seedPicture({9, 9}, true), {}, {.interlaced = true, .gamma = 1});
    for (const auto& [type, data] : {std::pair("tIME"sv, "\7\345\1\16\22\37\36"sv),
                                     {"cICP", "\11\20\0\1"sv},
                                     {"iTXt", "Creation Time\0\0\0en\0\00014 Jan 2021 18:31 GMT"sv},
                                     {"tEXt", "Raw profile type iptc\0\niptc\n8\n1c02190003636174"sv}}) {
        png = withPngChunk(png, type, data);
    }
    return {withIptc(withXmp(jpegFile(picture), xmp), {{25, "cat"}, {55, "20210114"}}),
            withAppended(jpegFile(picture, metadata, {.progressive = true}), jpegFile(picture)),
            pngFile(picture, metadata),
            png,
            withWebpChunk(webpFile({picture}, metadata), "XMP ", xmpPacket(xmp)),
            maskedBmpFile(picture, {}),
            jpeg2000File(picture),
            jpeg2000File(seedPicture({9, 9}, true), {.isBareCodestream = true})};
}

void parse(ByteView input)
{
    const Inventory inventory = takeInventory(input);
    if (!holdingsBeyond(inventory, inventory).empty()) {
        std::abort();
    }
    std::ignore = decodePicture(input, fuzzingOptions());
}

} // namespace tinct::test
