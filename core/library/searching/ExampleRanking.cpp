#include "core/library/searching/ExampleRanking.h"

#include "core/catalog/Contents.h"
#include "core/catalog/Storage.h"
#include "core/search/MetricRanking.h"

namespace tinct {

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

DescribedExample describeExample(const Example& example, const Palette& palette, SearchMethod method)
{
    return {example.pixels, searchSignature(samplePixels(example.pixels), palette),
            method == SearchMethod::Color ? LocalFeatures() : FeatureModel::builtIn().extractQuery(example.pixels),
            !example.region.isNull()};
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
    const DescribedExample described = describeExample(example, scope.snapshot.palette, options.method);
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
