#pragma once

#include "core/features/WideQuery.h"
#include "core/imaging/Pixels.h"
#include "core/imaging/Thumbnail.h"
#include "core/index/ColorSegmentBuilder.h"
#include "core/search/FeatureRanking.h"

namespace tinct::test {

struct StoredPhoto {
    explicit StoredPhoto(const QImage& pixels)
        : colors(describeColors(pixels, Palette::builtIn()))
        , features(FeatureModel::builtIn().extract(pixels))
        , thumbnail(encodeThumbnail(pixels))
    {
    }

    ColorDescription colors;
    LocalFeatures features;
    Bytes thumbnail;
};

/// A library in memory, whose content ids count its photos from 1.
struct Collection {
    Collection(std::vector<StoredPhoto> all, std::size_t segmentSize)
        : photos(std::move(all))
    {
        for (std::size_t first = 0; first < photos.size(); first += segmentSize) {
            const auto some = std::span(photos).subspan(first, std::min(segmentSize, photos.size() - first));
            std::vector<ColorSegmentBuilder::Key> keys;
            for (std::size_t i = 0; i < some.size(); ++i) {
                keys.emplace_back(idAt(first + i), hashOf(some[i].thumbnail));
                snapshot.live.insert(idAt(first + i));
            }
            const auto colorsOf = [&](ContentId content) { return photos[indexOf(content)].colors; };
            snapshot.colors.push_back(ColorSegmentBuilder(snapshot.palette.size(), keys, colorsOf).build());
            const WordSegmentBuilder words(some.size(), [&](const WordSegmentBuilder::Visitor& visit) {
                for (WordSegment::Slot slot = 0; const StoredPhoto& photo : some) {
                    visit(slot++, photo.features.toBytes());
                }
            });
            snapshot.words.push_back({idAt(first), words.build()});
        }
    }

    static ContentId idAt(std::size_t index) { return static_cast<ContentId>(index + 1); }
    static std::size_t indexOf(ContentId content) { return static_cast<std::size_t>(content) - 1; }

    [[nodiscard]] DescribedExample describe(const QImage& pixels) const
    {
        const FeatureModel& model = FeatureModel::builtIn();
        return {pixels, searchSignature(samplePixels(pixels), snapshot.palette), model.extractQuery(pixels),
                isLikelyDetail(pixels.size()), extractWideQuery(pixels, model)};
    }

    [[nodiscard]] DescribedExample describe(const QImage& whole, QRect region) const
    {
        DescribedExample example = describe(whole.copy(region));
        example.isObject = true;
        example.wideFeatures = extractWideQuery(example.pixels, whole, region, FeatureModel::builtIn());
        return example;
    }

    [[nodiscard]] std::vector<RankedContent> search(const QImage& pixels, float subjectWeight = 0.5F) const
    {
        return search(describe(pixels), subjectWeight, {});
    }

    [[nodiscard]] std::vector<RankedContent> search(const DescribedExample& example, float subjectWeight,
                                                    const Job& job) const
    {
        const StoredContents stored{[&](ContentId id) { return photos.at(indexOf(id)).features; },
                                    [&](ContentId id) { return decodeThumbnail(photos.at(indexOf(id)).thumbnail); }};
        return rankByFeatures({snapshot, snapshot.live, 1000}, example, stored, FeatureModel::builtIn(), subjectWeight,
                              job);
    }

    std::vector<StoredPhoto> photos;
    Snapshot snapshot{.palette = Palette::builtIn()};
};

inline QImage gray(const QImage& pixels)
{
    return normalized(pixels.convertToFormat(QImage::Format_Grayscale8));
}

} // namespace tinct::test
