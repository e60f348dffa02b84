#include "core/library/Palettes.h"

#include "core/base/Parallel.h"
#include "core/catalog/Settings.h"
#include "core/color/PaletteLearning.h"
#include "core/library/segments/SearchIndex.h"

#include <algorithm>
#include <numeric>

namespace tinct {
namespace {

/// In an order that does not depend on how the library was built.
std::vector<ContentId> contentsByHash(Library& library, const Job& job)
{
    const auto snapshot = library.snapshot(job);
    std::vector<std::pair<std::uint64_t, ContentId>> keyed;
    snapshot->forEachColorRow(snapshot->live,
                              [&](ContentId content, ColorRow row) { keyed.emplace_back(row.tieBreak(), content); });
    std::ranges::sort(keyed);
    std::vector<ContentId> contents(keyed.size());
    std::ranges::transform(keyed, contents.begin(), [](const auto& entry) { return entry.second; });
    return contents;
}

/// The old segments serve searches until the new ones are whole and `record` has run.
void switchTo(Library& library, const Palette& palette, const std::function<void(Database&)>& record, const Job& job)
{
    const WriterLock lock(library.folder(), job);
    library.searchIndex().prepare(lock, palette, job);
    library.storage().change(record);
    library.searchIndex().complete(lock, job);
}

} // namespace

PaletteChoice paletteChoice(Library& library)
{
    return catalog::usesLearnedPalette(*library.storage().read()) ? PaletteChoice::Learned : PaletteChoice::BuiltIn;
}

std::optional<Palette> learnedPalette(Library& library)
{
    std::optional<Bytes> bytes = catalog::learnedPalette(*library.storage().read());
    return bytes ? std::optional(Palette(SharedBytes(std::move(*bytes)))) : std::nullopt;
}

Palette learnLibraryPalette(Library& library, int size, const Job& job)
{
    const std::vector<ContentId> contents = contentsByHash(library, job);
    const Palette palette =
        learnPalette(contents.size(), [&](std::size_t index) { return library.thumbnail(contents[index]); }, size, job);
    const auto record = [&](Database& database) { catalog::saveLearnedPalette(database, palette.bytes()); };
    if (paletteChoice(library) == PaletteChoice::Learned) {
        switchTo(library, palette, record, job);
    } else {
        library.storage().change(record);
    }
    return palette;
}

void usePalette(Library& library, PaletteChoice choice, const Job& job)
{
    if (choice == paletteChoice(library)) {
        return;
    }
    const bool isLearned = choice == PaletteChoice::Learned;
    const std::optional<Palette> palette = isLearned ? learnedPalette(library) : Palette::builtIn();
    if (!palette) {
        throw Error(QObject::tr("No palette has been learned from this library yet."));
    }
    switchTo(library, *palette, [&](Database& database) { catalog::setUsesLearnedPalette(database, isLearned); }, job);
}

PaletteUsage paletteUsage(Library& library, const PhotoFilter& filter, const Job& job)
{
    const auto snapshot = library.snapshot(job);
    const auto size = static_cast<std::size_t>(snapshot->palette.size());
    PaletteUsage usage{snapshot->palette, 0, ColorHistogram(size)};
    std::vector<std::uint64_t> squares(size);
    std::vector<std::size_t> having(size);
    snapshot->forEachColorRow(library.contentsPassing(filter, *snapshot), [&](ContentId, ColorRow row) {
        ++usage.photos;
        const ByteView shares = row.shares();
        for (std::size_t color = 0; color < size; ++color) {
            squares[color] += static_cast<std::uint32_t>(shares[color] * shares[color]);
            having[color] += shares[color] > 0 ? 1 : 0;
        }
    });
    std::ranges::copy(squares, usage.shares.begin());
    normalizeL1(usage.shares);
    for (const std::size_t count : having) {
        usage.idf.push_back(inverseFrequency(count, usage.photos));
    }
    return usage;
}

float paletteError(Library& library, const Palette& palette, const Job& job)
{
    constexpr std::size_t mostPhotos = 200;
    constexpr std::size_t pixelStep = 11; // That leaves 300,000 pixels in all.
    std::vector<ContentId> contents = contentsByHash(library, job);
    contents.resize(std::min(contents.size(), mostPhotos));
    std::vector<double> errors(contents.size());
    std::vector<double> weights(contents.size());
    parallelFor(contents.size(), job, QObject::tr("Measuring the palette"), [&](std::size_t i) {
        if (const QImage thumbnail = library.thumbnail(contents[i]); !thumbnail.isNull()) {
            const std::vector<Pixel> pixels = samplePixels(thumbnail).pixels;
            for (std::size_t pixel = 0; pixel < pixels.size(); pixel += pixelStep) {
                const auto [color, opacity] = pixels[pixel];
                errors[i] += opacity * deltaE(toLab(color), palette.colors()[palette.indexOf(color)]);
                weights[i] += opacity;
            }
        }
    });
    return static_cast<float>(std::reduce(errors.begin(), errors.end())
                              / std::max(1.0, std::reduce(weights.begin(), weights.end())));
}

} // namespace tinct
