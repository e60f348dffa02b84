#include "core/imaging/CodecModule.h"
#include "tests/core/imaging/encoders/Encoders.h"
#include "tests/fuzz/Fuzzer.h"
#include "tests/support/Scenes.h"

#include <tiff.h>

namespace tinct::test {

std::vector<Bytes> seeds()
{
    const QImage picture = seedPicture({9, 7}, true);
    std::vector<Bytes> files;
    for (TiffSettings settings : std::initializer_list<TiffSettings>{
             {},
             {.samples = 4, .bits = 16, .extraSample = 1, .mode = "wb"},
             {.bits = 12, .mode = "w8", .make = "Example"},
             {.bits = 16, .floats = true},
             {.bits = 32, .floats = true, .pages = 2},
             {.photometric = PHOTOMETRIC_MINISWHITE, .samples = 1, .bits = 1},
             {.photometric = PHOTOMETRIC_MINISBLACK, .samples = 2, .bits = 4, .extraSample = 2},
             {.photometric = PHOTOMETRIC_PALETTE, .samples = 1, .bits = 2},
             {.photometric = PHOTOMETRIC_SEPARATED, .samples = 4},
             {.photometric = PHOTOMETRIC_CIELAB},
             {.photometric = PHOTOMETRIC_YCBCR}}) {
        for (int layout = 0; layout < 4; ++layout) {
            settings.planar = layout % 2 == 1;
            settings.tiled = layout >= 2;
            settings.compression = settings.tiled ? COMPRESSION_PACKBITS : COMPRESSION_NONE;
            settings.rowsPerStrip = 4;
            files.push_back(tiffFile(picture.size(), samplesOf(picture), settings));
        }
    }
    files.push_back(dngFile(flat(Qt::gray, {8, 8}), flat(Qt::red, {176, 8})));
    return files;
}

void parse(ByteView input)
{
    std::ignore = codecModule().decode(Container::Tiff, input, fuzzingOptions());
    std::ignore = codecModule().partsOf(Container::Tiff, input);
}

} // namespace tinct::test
