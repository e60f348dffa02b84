#include "core/imaging/Decoders.h"
#include "core/imaging/JpegSkimmer.h"
#include "core/imaging/JpegSource.h"
#include "tests/core/imaging/encoders/Encoders.h"
#include "tests/fuzz/Fuzzer.h"

namespace tinct::test {

std::vector<Bytes> seeds()
{
    std::vector<Bytes> files;
    for (const QSize lumaBlocks : {QSize(1, 1), QSize(2, 1), QSize(1, 2), QSize(2, 2)}) {
        for (const int quality : {30, 100}) {
            files.push_back(jpegFile(seedPicture({50, 35}), {}, {.lumaBlocks = lumaBlocks, .quality = quality}));
            files.push_back(
                jpegFile(seedPicture({50, 35}), {},
                         {.restartUnits = 2, .lumaBlocks = lumaBlocks, .quality = quality, .optimizedCodes = true}));
        }
    }
    return files;
}

void parse(ByteView input)
{
    JpegSource source(input);
    std::ignore = checkedSize(source.jpeg().image_width, source.jpeg().image_height);
    std::ignore = skimJpeg(source.jpeg(), fuzzingOptions().atMost);
}

} // namespace tinct::test
