#include "core/color/ColorDescription.h"

#include <algorithm>
#include <cmath>

namespace tinct {

Bytes ColorDescription::toBytes() const
{
    ByteWriter writer;
    writer.putArray(signature);
    writer.putArray(shares);
    writer.put(layout);
    return writer.take();
}

ColorDescription ColorDescription::fromBytes(ByteView bytes, int paletteSize)
{
    ByteReader reader(bytes, "A photo's stored colors");
    ColorDescription colors{reader.getArray<std::uint8_t>(), reader.getArray<std::uint8_t>(),
                            reader.get<ColorLayout>()};
    reader.require(std::ssize(colors.signature) == paletteSize && std::ssize(colors.shares) == paletteSize);
    return colors;
}

ColorDescription describeColors(const QImage& pixels, const Palette& palette)
{
    const PixelSample sample = samplePixels(pixels);
    Bytes shares(palette.size());
    std::ranges::transform(colorHistogram(sample, palette), shares.begin(),
                           [](float share) { return std::lround(255 * std::sqrt(share)); });
    return {searchSignature(sample, palette), std::move(shares), colorLayout(sample)};
}

ColorHistogram expandShares(ByteView shares)
{
    ColorHistogram histogram(shares.size());
    std::ranges::transform(shares, histogram.begin(), shareOf);
    normalizeL1(histogram);
    return histogram;
}

} // namespace tinct
