#include "core/imaging/codecs/LumaChroma.h"

#include <algorithm>
#include <optional>

namespace tinct {
namespace {

/// The shares of red and blue in luma. Nothing for the codes that are no such matrix.
std::optional<std::pair<float, float>> lumaShares(int matrix)
{
    switch (matrix) {
    case 1: // BT.709
        return {{0.2126F, 0.0722F}};
    case 2: // Unspecified, which libheif also takes for BT.601.
    case 5:
    case 6:
        return {{0.299F, 0.114F}};
    case 9: // BT.2020
        return {{0.2627F, 0.0593F}};
    default:
        return std::nullopt;
    }
}

} // namespace

bool isConvertible(LumaChromaCoding coding)
{
    return lumaShares(coding.matrix).has_value();
}

// H.273, 8.3.
void convertToRgb(QImage& pixels, LumaChromaCoding coding, int bits)
{
    const auto [red, blue] = lumaShares(coding.matrix).value();
    const float green = 1 - red - blue;
    const auto fullScale = float(65536 - (65536 >> bits));
    const float black = coding.fullRange ? 0 : 16 * 256;
    const float lumaGain = 65535 / (coding.fullRange ? fullScale : 219 * 256);
    const float chromaGain = 65535 / (coding.fullRange ? fullScale : 224 * 256);
    const float redGain = 2 * (1 - red) * chromaGain;
    const float blueGain = 2 * (1 - blue) * chromaGain;
    const float greenPerRed = -red / green;
    const float greenPerBlue = -blue / green;
    const auto level = [](float value) { return std::uint16_t(std::min(std::max(int(value), 0), 65535)); };

    auto* pixel = reinterpret_cast<std::uint16_t*>(pixels.bits());
    for (const std::uint16_t* end = pixel + pixels.sizeInBytes() / 2; pixel != end; pixel += 4) {
        const float luma = (float(pixel[0]) - black) * lumaGain + 0.5F;
        const float moreBlue = (float(pixel[1]) - 32768) * blueGain;
        const float moreRed = (float(pixel[2]) - 32768) * redGain;
        pixel[0] = level(luma + moreRed);
        pixel[1] = level(luma + greenPerRed * moreRed + greenPerBlue * moreBlue);
        pixel[2] = level(luma + moreBlue);
    }
}

} // namespace tinct
