#include "core/library/searching/ExampleRanking.h"

#include "core/catalog/Contents.h"
#include "core/catalog/Storage.h"
#include "core/features/WideQuery.h"
#include "core/search/MetricRanking.h"

namespace tinct {
namespace {

LocalFeatures wideFeaturesOf(const Example& example)
{
    if (example.region.isNull()) {
        return extractWideQuery(example.pixels, FeatureModel::builtIn());
    }
    const auto toWhole = QTransform::fromScale(1.0 * example.whole.width() / example.size.width(),
                                               1.0 * example.whole.height() / example.size.height());
    return extractWideQuery(example.pixels, example.whole, toWhole.mapRect(QRectF(example.region)),
                            FeatureModel::builtIn());
}

} // namespace

float subjectWeightOf(const MatchOptions& options)
{
    switch (options.method) {
    case SearchMethod::Color:
        return 0;
    case SearchMethod::Local:
        return 1;
    case SearchMethod::Best:
        break;
    }
    return std::clamp(options.subjectWeight, 0.0F, 1.0F);
}

DescribedExample describeExample(const Example& example, const Palette& palette, const MatchOptions& options)
{
    DescribedExample described{.pixels = example.pixels,
                               .colors = searchSignature(samplePixels(example.pixels), palette),
                               .isObject = !example.region.isNull() || isLikelyDetail(example.size)};
    if (options.method != SearchMethod::Color) {
        described.features = FeatureModel::builtIn().extractQuery(example.pixels);
        if (options.isExpanded) {
            described.wideFeatures = wideFeaturesOf(example);
        }
    }
    return described;
}

LocalFeatures storedFeatures(Library& library, ContentId content)
{
    const Storage::Connection database = library.storage().read();
    const Bytes bytes = catalog::featuresOf(*database, content, FeatureModel::builtIn().fingerprint());
    if (bytes.empty() || !library.storage().isIntact(*database, content, &catalog::Checksums::features, bytes)) {
        return {};
    }
    return LocalFeatures::tryFromBytes(bytes).value_or(LocalFeatures());
}

std::vector<RankedContent> rankByExample(Library& library, const SearchScope& scope, const Example& example,
                                         const MatchOptions& options, const Job& job)
{
    const DescribedExample described = describeExample(example, scope.snapshot.palette, options);
    const StoredContents stored{[&](ContentId content) { return storedFeatures(library, content); },
                                [&](ContentId content) { return library.thumbnail(content); }};
    const float subjectWeight = described.usable(subjectWeightOf(options));
    return rankWithMetric(scope, described.colors, options.metric, subjectWeight, [&](const SearchScope& wider) {
        return options.method == SearchMethod::Color
                 ? rankBySignature(wider, described.colors)
                 : rankByFeatures(wider, described, stored, FeatureModel::builtIn(), subjectWeight, job);
    });
}

} // namespace tinct
