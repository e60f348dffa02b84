#include "ui/models/PictureColors.h"

#include "core/color/Signature.h"
#include "core/library/Palettes.h"
#include "ui/models/Wording.h"

#include <algorithm>
#include <numeric>

namespace tinct {
namespace {

template <typename Change>
QImage withEachColor(QImage pixels, Change change)
{
    for (int y = 0; y < pixels.height(); ++y) {
        for (Pixel& pixel : std::span(reinterpret_cast<Pixel*>(pixels.scanLine(y)), pixels.width())) {
            pixel.color = change(pixel.color);
        }
    }
    return pixels;
}

} // namespace

PictureColors::PictureColors(const QImage& pixels, const Palette& palette)
    : raw(palette.size())
    , weighted(palette.size())
{
    if (!pixels.isNull()) {
        const PixelSample sample = samplePixels(pixels);
        main = mainColors(sample);
        raw = colorHistogram(sample, palette);
        weighted = expandSignature(searchSignature(sample, palette));
    }
}

QString Match::verdict() const
{
    const QString kind = result.via.empty() ? displayName(result.relation) : QObject::tr("Found indirectly");
    return QStringLiteral("%1 · %2").arg(kind, percentText(result.score));
}

Palette paletteInUse(Library& library)
{
    return paletteChoice(library) == PaletteChoice::Learned ? learnedPalette(library).value() : Palette::builtIn();
}

std::vector<int> perceptualOrder(const Palette& palette)
{
    std::vector<int> ranks(palette.size());
    std::ranges::transform(palette.colors(), ranks.begin(), perceptualRank);
    std::vector<int> order(palette.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int color) { return ranks[color]; });
    return order;
}

QImage redrawn(QImage pixels, const Palette& palette)
{
    std::vector<Rgb> colors(palette.size());
    std::ranges::transform(palette.colors(), colors.begin(), [](Lab color) { return toRgb(color); });
    return withEachColor(std::move(pixels), [&](Rgb color) { return colors[palette.indexOf(color)]; });
}

QImage withColorLit(QImage pixels, const Palette& palette, int color)
{
    // The rest goes to whichever end of the gray scale the color stands out from.
    const int floor = palette.colors()[color].l < 45 ? 200 : 8;
    return withEachColor(std::move(pixels), [&](Rgb own) {
        const auto gray = static_cast<std::uint8_t>(floor + qGray(toQRgb(own)) / 5);
        return palette.indexOf(own) == color ? own : Rgb{gray, gray, gray};
    });
}

QString colorText(Rgb color)
{
    return QStringLiteral("%1 · %2").arg(toHex(color), toText(ColorNames::builtIn().nameOf(color)));
}

} // namespace tinct
