#include "core/imaging/CodecModule.h"
#include "tests/core/imaging/encoders/Encoders.h"
#include "tests/core/imaging/encoders/HeicGrid.h"
#include "tests/core/imaging/encoders/TiffStructure.h"
#include "tests/fuzz/Fuzzer.h"

namespace tinct::test {

std::vector<Bytes> seeds()
{
    const QImage picture = seedPicture({100, 70});
    return {
        heicGridFile(picture, {.tileSide = 64}),
        heicGridFile(picture, {.tileSide = 64, .turns = {{"irot", 1}, {"imir", 1}}, .matrix = 1, .fullRange = false}),
        heicGridFile(picture, {.tileSide = 64, .gainMap = true}),
        heifFile(seedPicture({64, 64}), {.exif = exifBlock(), .orientation = 6}, {.pictures = 2}),
        heifFile(seedPicture({33, 21}, true), {}, {.primaries = 9, .transfer = 16})};
}

void parse(ByteView input)
{
    try {
        std::ignore = codecModule().partsOf(Container::Heic, input);
    } catch (const Error&) {
        // The decoder needs less of the container.
    }
    std::ignore = codecModule().decode(Container::Heic, input, fuzzingOptions());
}

} // namespace tinct::test
