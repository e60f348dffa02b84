#include "core/library/workers/Extraction.h"

#include "core/color/ColorDescription.h"
#include "core/color/MainColors.h"
#include "core/features/FeatureModel.h"
#include "core/imaging/Thumbnail.h"

#include <algorithm>

namespace tinct {
namespace {

/// Where a photo goes when sorting by color: by the main color that catches the eye, not by a gray background.
int colorRank(const ColorDescription& colors)
{
    const std::vector<ColorShare> main = mainColors(expandShares(colors.shares), Palette::builtIn());
    const auto prominence = [](const ColorShare& entry) { return entry.share * (chroma(toLab(entry.color)) + 3); };
    return perceptualRank(main.empty() ? Lab() : toLab(std::ranges::max(main, {}, prominence).color));
}

} // namespace

DecodeOptions workingDecodeOptions()
{
    return FeatureModel::decodeOptions();
}

std::uint64_t currentModel(IndexDepth depth)
{
    const std::array parts{ColorDescription::recipe, Palette::builtIn().fingerprint(),
                           depth == IndexDepth::Full ? FeatureModel::builtIn().fingerprint() : 0};
    return hashOf(bytesOf(parts)).low;
}

Extraction extract(const Picture& picture, IndexDepth depth)
{
    const ColorDescription colors = describeColors(picture.pixels, Palette::builtIn());
    catalog::ContentRecord record{
        .model = currentModel(depth), .info = picture.info, .colorRank = colorRank(colors), .colors = colors.toBytes()};
    if (depth == IndexDepth::Full) {
        record.featureModel = FeatureModel::builtIn().fingerprint();
        record.features = FeatureModel::builtIn().extract(picture.pixels).toBytes();
    }
    return {std::move(record), encodeThumbnail(picture.pixels)};
}

} // namespace tinct
