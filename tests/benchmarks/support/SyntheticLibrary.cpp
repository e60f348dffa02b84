#include "tests/benchmarks/support/SyntheticLibrary.h"

#include "core/base/Parallel.h"
#include "core/catalog/FileRecords.h"
#include "core/catalog/Folders.h"
#include "core/imaging/Pixels.h"
#include "core/imaging/Thumbnail.h"
#include "core/library/segments/SearchIndex.h"
#include "core/library/workers/Extraction.h"

#include <algorithm>
#include <random>

namespace tinct::test {
namespace {

using Random = std::mt19937_64;

constexpr std::size_t photosPerFolder = 500;
constexpr float cropShare = 0.7F; ///< Of each side, from the top left corner.

struct Feature {
    Word word;
    ColorCode color;
    ShapeCode shape;
    PackedRegion region;
};

struct Sample {
    catalog::ContentRecord record; ///< Without its colors and features, which are the next three.
    ColorDescription colors;
    QSize size;
    std::vector<Feature> features;
    Bytes thumbnail;
    Bytes tinyThumbnail;
};

enum class Duplicate { Identical, Reduced, Mirrored, Cropped, KindCount };

/// Each bit is set with a chance of one in 2 to the power of `rarity`.
std::uint64_t noise(Random& random, int rarity)
{
    std::uint64_t bits = random();
    while (--rarity > 0) {
        bits &= random();
    }
    return bits;
}

Sample sampleOf(const Path& path)
{
    auto [record, thumbnail] = extract(readPicture(path, workingDecodeOptions()), IndexDepth::Full);
    const LocalFeatures features = LocalFeatures::fromBytes(std::exchange(record.features, {}));
    Sample sample{record,
                  ColorDescription::fromBytes(record.colors, Palette::builtIn().size()),
                  features.size,
                  {},
                  std::move(thumbnail)};
    sample.tinyThumbnail = encodeThumbnail(shrunk(decodeThumbnail(sample.thumbnail), 32));
    for (std::size_t i = 0; i < features.count(); ++i) {
        sample.features.push_back({features.words[i], features.colors[i], features.shapes[i], features.regions[i]});
    }
    return sample;
}

Bytes featureBytes(Sample& sample)
{
    std::ranges::sort(sample.features, {}, &Feature::word);
    LocalFeatures features{sample.size};
    for (const Feature& feature : sample.features) {
        features.words.push_back(feature.word);
        features.colors.push_back(feature.color);
        features.shapes.push_back(feature.shape);
        features.regions.push_back(feature.region);
    }
    return features.toBytes();
}

void blend(ColorDescription& colors, const ColorDescription& other, Random& random)
{
    const float share = std::uniform_real_distribution(0.2F, 0.5F)(random);
    const auto mix = [share](auto own, auto added) { return static_cast<decltype(own)>(own + share * (added - own)); };
    std::ranges::transform(colors.signature, other.signature, colors.signature.begin(), mix);
    std::ranges::transform(colors.shares, other.shares, colors.shares.begin(), mix);
    for (std::size_t row = 0; row < colors.layout.size(); ++row) {
        std::ranges::transform(colors.layout[row], other.layout[row], colors.layout[row].begin(),
                               [&](int own, int added) {
                                   return static_cast<std::int8_t>(
                                       std::clamp(mix(own, added) + static_cast<int>(random() % 31) - 15, -128, 127));
                               });
    }
}

/// A crop keeps a third of the features that lie in it, and the rest keep half, with an eighth of their bits flipped:
/// somewhat worse than real copies fare.
void edit(Sample& sample, Duplicate kind, std::span<const Feature> pool, Random& random)
{
    const QRectF kept(QPointF(), QSizeF(sample.size) * cropShare);
    for (Feature& feature : sample.features) {
        Region region = feature.region.unpacked();
        const bool isCrop = kind == Duplicate::Cropped;
        if (random() % (isCrop ? 3 : 2) != 0 || (isCrop && !kept.contains(region.x, region.y))) {
            const Feature& other = pool[random() % pool.size()];
            feature = {other.word, other.color, other.shape ^ noise(random, 2), feature.region};
            continue;
        }
        if (kind == Duplicate::Mirrored) {
            region = region.mirrored(sample.size.width());
            feature.word ^= 1U;
        } else if (isCrop) {
            const auto zoomed = [](float value) { return value / cropShare; };
            region = {zoomed(region.x + 0.5F) - 0.5F,
                      zoomed(region.y + 0.5F) - 0.5F,
                      zoomed(region.ux),
                      zoomed(region.uy),
                      zoomed(region.vx),
                      zoomed(region.vy)};
        }
        feature.region = PackedRegion(region);
        feature.shape ^= noise(random, 3);
    }
    const QImage pixels = decodeThumbnail(sample.thumbnail);
    const QImage edited = kind == Duplicate::Mirrored ? pixels.mirrored(true, false)
                        : kind == Duplicate::Cropped
                            ? resized(pixels.copy({QPoint(), pixels.size() * cropShare}), pixels.size())
                            : pixels;
    sample.thumbnail = encodeThumbnail(edited);
    sample.record.info.size *= kind == Duplicate::Mirrored ? 1 : cropShare;
}

/// One photo of a library that is being filled.
struct Draft {
    ContentHash hash;
    std::optional<Extraction> extraction; ///< None for an identical file.
    std::optional<std::size_t> original;
    std::int64_t bytes = 0;
};

Path pathOf(std::size_t number, const SyntheticOptions& options)
{
    return options.folder() / std::to_string(number / photosPerFolder) / ("IMG_" + std::to_string(number) + ".jpg");
}

void saveFolder(Storage& storage, std::span<const Draft> drafts, std::size_t first, const SyntheticOptions& options)
{
    constexpr std::int64_t firstDay = 1'200'000'000;
    storage.change([&](Database& database) {
        const DirectoryId directory = catalog::saveDirectory(database, {pathOf(first, options).parent_path()});
        std::vector<std::pair<ContentId, ByteView>> thumbnails;
        for (auto number = static_cast<std::int64_t>(first); const Draft& draft : drafts) {
            if (draft.extraction) {
                thumbnails.emplace_back(catalog::addContent(database, draft.hash, draft.extraction->record),
                                        draft.extraction->thumbnail);
            }
            const catalog::FileState file{pathOf(number, options).filename(), draft.bytes, firstDay + 500 * number, 1};
            catalog::saveFile(database, directory, file, draft.hash, {});
            ++number;
        }
        storage.thumbnails().put(database, thumbnails);
    });
}

} // namespace

struct PhotoPool::Parts {
    /// The same for the same arguments, so that a duplicate can make its original again.
    [[nodiscard]] Sample original(std::size_t number, const SyntheticOptions& options) const
    {
        Random random(hashOf(bytesOf(pathOf(number, options).native())).low);
        Sample sample = samples[random() % samples.size()];
        if (options.withTinyThumbnails) {
            sample.thumbnail = sample.tinyThumbnail;
        }
        blend(sample.colors, samples[random() % samples.size()].colors, random);
        sample.features.resize(options.withFeatures ? sample.features.size() : 0);
        for (Feature& feature : sample.features) {
            const Feature& drawn = features[random() % features.size()];
            feature = {drawn.word, drawn.color ^ static_cast<ColorCode>(noise(random, 2)),
                       drawn.shape ^ noise(random, 2), feature.region};
        }
        return sample;
    }

    /// The duplicates come last, each of any earlier original.
    [[nodiscard]] Draft draft(std::size_t number, const SyntheticOptions& options) const
    {
        const auto originals = options.photos - static_cast<std::size_t>(options.duplicateShare * options.photos);
        const auto kind = static_cast<Duplicate>(number % static_cast<std::size_t>(Duplicate::KindCount));
        Random random(number);
        const auto source = number < originals ? std::nullopt : std::optional(random() % originals);
        const bool isIdentical = source && kind == Duplicate::Identical;
        const ContentHash hash = hashOf(bytesOf(pathOf(isIdentical ? *source : number, options).native()));

        Sample sample = original(source.value_or(number), options);
        if (source && !isIdentical) {
            edit(sample, kind, features, random);
        }
        catalog::ContentRecord& record = sample.record;
        const std::int64_t bytes = std::int64_t{record.info.size.width()} * record.info.size.height() / 4;
        record.colors = sample.colors.toBytes();
        record.model = currentModel(options.withFeatures ? IndexDepth::Full : IndexDepth::ColorOnly);
        record.features = options.withFeatures ? featureBytes(sample) : Bytes();
        return {hash, isIdentical ? std::nullopt : std::optional(Extraction{record, sample.thumbnail}), source, bytes};
    }

    std::vector<Sample> samples;
    std::vector<Feature> features; ///< Of all samples.
};

PhotoPool::PhotoPool(const Path& folder, std::size_t most)
    : m_parts(std::make_unique<Parts>())
{
    std::vector<Path> files = filesBelow({&folder, 1});
    std::erase_if(files, std::not_fn(hasPictureExtension));
    std::vector<Path> chosen;
    std::ranges::sample(files, std::back_inserter(chosen), static_cast<std::ptrdiff_t>(most), Random(1));
    if (chosen.empty()) {
        throw Error(QObject::tr("There are no photos in %1.").arg(toText(folder)));
    }
    m_parts->samples.resize(chosen.size());
    parallelFor(chosen.size(), [&](std::size_t i) { m_parts->samples[i] = sampleOf(chosen[i]); });
    for (const Sample& sample : m_parts->samples) {
        m_parts->features.insert(m_parts->features.end(), sample.features.begin(), sample.features.end());
    }
}

PhotoPool::~PhotoPool() = default;

std::map<Path, Path> PhotoPool::fill(Library& library, const SyntheticOptions& options) const
{
    Storage& storage = library.storage();
    storage.change([&](Database& database) {
        catalog::addFolder(database, options.folder());
        catalog::saveDirectory(database, {options.folder()});
    });
    const WriterLock lock(storage.folder(), {});
    std::map<Path, Path> originals;
    for (std::size_t first = 0; first < options.photos; first += photosPerFolder) {
        std::vector<Draft> drafts(std::min(photosPerFolder, options.photos - first));
        parallelFor(drafts.size(), [&](std::size_t i) { drafts[i] = m_parts->draft(first + i, options); });
        saveFolder(storage, drafts, first, options);
        for (std::size_t i = 0; i < drafts.size(); ++i) {
            if (drafts[i].original) {
                originals.emplace(pathOf(first + i, options), pathOf(*drafts[i].original, options));
            }
        }
    }
    library.searchIndex().complete(lock, {});
    return originals;
}

} // namespace tinct::test
