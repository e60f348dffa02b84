#include "tests/fuzz/Fuzzer.h"

#include "core/base/Error.h"
#include "core/imaging/CodecModule.h"
#include "tests/core/imaging/encoders/TiffStructure.h"
#include "tests/support/Scenes.h"

#include <fstream>

namespace tinct::test {

DecodeOptions fuzzingOptions()
{
    return {.atLeast = 4, .atMost = 24, .beforeHugeDecode = [] { throw Error("It is too large to fuzz."); }};
}

QImage seedPicture(QSize size, bool hasAlpha)
{
    QImage picture = scene(1, size).convertToFormat(hasAlpha ? QImage::Format_RGBA8888 : QImage::Format_RGBX8888);
    if (hasAlpha) {
        picture.setPixelColor(1, 1, Qt::transparent);
    }
    return picture;
}

} // namespace tinct::test

/// Writes the seeds into the folder that TINCT_FUZZ_CORPUS names.
extern "C" int LLVMFuzzerInitialize(int*, char***)
{
    using namespace tinct;
    // libFuzzer follows only the code that is loaded before it starts.
    std::ignore = codecModule();
    std::ignore = readFields({.exif = {test::exifBlock()}});

    if (const char* corpus = std::getenv("TINCT_FUZZ_CORPUS")) {
        for (int number = 0; const Bytes& seed : test::seeds()) {
            std::ofstream(Path(corpus) / ("seed-" + std::to_string(number++)), std::ios::binary) << textOf(seed);
        }
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    try {
        tinct::test::parse({data, size});
    } catch (const tinct::Error&) {
        // Refusing is right.
    }
    return 0;
}
