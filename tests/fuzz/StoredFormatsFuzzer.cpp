#include "core/catalog/ThumbnailPages.h"
#include "core/color/ColorDescription.h"
#include "core/features/FeatureModel.h"
#include "core/imaging/Inventory.h"
#include "core/imaging/Owned.h"
#include "core/imaging/Signatures.h"
#include "core/index/ColorSegmentBuilder.h"
#include "core/index/WordSegment.h"
#include "tests/core/imaging/encoders/Encoders.h"
#include "tests/core/imaging/encoders/TiffStructure.h"
#include "tests/fuzz/Fuzzer.h"

#include <sqlite3.h>

#include <algorithm>

namespace tinct::test {
namespace {

const ColorDescription& colors()
{
    static const ColorDescription description = describeColors(seedPicture({40, 30}), Palette::builtIn());
    return description;
}

const LocalFeatures& features()
{
    static const LocalFeatures extracted = FeatureModel::builtIn().extract(seedPicture({24, 18}));
    return extracted;
}

Bytes written(const auto& builder)
{
    Bytes bytes(builder.byteCount());
    builder.write(bytes);
    return bytes;
}

Bytes writeColorSegment()
{
    return written(ColorSegmentBuilder(Palette::builtIn().size(), {{ContentId{1}, {}}, {ContentId{5}, {}}},
                                       [](ContentId) { return colors(); }));
}

void useColorSegment(const Bytes& bytes)
{
    const ColorSegment segment(SharedBytes(bytes), Palette::builtIn().size());
    std::vector<float> similarities(segment.contents().size());
    segment.compare(colors().signature, 0, similarities);
    for (std::size_t row = 0; row < similarities.size(); ++row) {
        std::ignore = expandShares(segment.shares(row));
        std::ignore = hashOf(bytesOf(std::array{segment.layout(row)})).low + segment.tieBreak(row);
    }
}

Bytes writeWordSegment()
{
    return written(
        WordSegmentBuilder(3, [](const WordSegmentBuilder::Visitor& visit) { visit(2, features().toBytes()); }));
}

void useWordSegment(const Bytes& bytes)
{
    std::ignore = WordSegment(SharedBytes(bytes)).vote(features(), FeatureModel::builtIn(), true);
}

void useFeatures(const Bytes& bytes)
{
    static const WordSegment segment{SharedBytes(writeWordSegment())};
    const LocalFeatures query = LocalFeatures::fromBytes(bytes);
    std::ignore = segment.vote(query, FeatureModel::builtIn(), false);
    for (const PackedRegion& region : query.regions) {
        std::ignore = region.unpacked();
    }
}

void useColors(const Bytes& bytes)
{
    const ColorDescription description = ColorDescription::fromBytes(bytes, Palette::builtIn().size());
    std::ignore = colorSimilarity(description.signature, colors().signature);
    std::ignore = expandShares(description.shares);
}

void usePalette(const Bytes& bytes)
{
    static const QImage picture = seedPicture({8, 8});
    std::ignore = describeColors(picture, Palette(SharedBytes(bytes)));
}

Bytes writeInventory()
{
    ByteWriter writer;
    takeInventory(jpegFile(seedPicture({8, 8}), {.exif = exifBlock()})).write(writer);
    return writer.take();
}

void useInventory(const Bytes& bytes)
{
    ByteReader reader(bytes, "The inventory");
    std::ignore = holdingsBeyond(Inventory::read(reader), {});
}

Bytes writeThumbnailPages()
{
    sqlite3* handle = nullptr;
    sqlite3_open(":memory:", &handle);
    const Owned<sqlite3, sqlite3_close> database(handle);
    sqlite3_exec(handle,
                 "CREATE TABLE thumbnail (id INTEGER PRIMARY KEY, data BLOB);"
                 "INSERT INTO thumbnail VALUES (1, zeroblob(100)), (2, zeroblob(9000));",
                 nullptr, nullptr, nullptr);
    sqlite3_int64 size = 0;
    const Owned<std::uint8_t, sqlite3_free> bytes(sqlite3_serialize(handle, "main", &size, 0));
    return {bytes.get(), bytes.get() + size};
}

void useThumbnailPages(const Bytes& bytes)
{
    const auto read = [&](std::uint64_t offset, std::span<std::uint8_t> out) {
        const bool isInside = offset <= bytes.size() && out.size() <= bytes.size() - offset;
        std::copy_n(bytes.data() + (isInside ? offset : 0), isInside ? out.size() : 0, out.data());
        return isInside;
    };
    const ThumbnailPages pages(read, bytes.size(), {});
    std::ignore = pages.candidates(ContentId{1});
    std::ignore = pages.candidates(ContentId{2});
}

struct Format {
    Bytes (*write)();
    void (*use)(const Bytes&);
};

/// An input's last byte says which of these the rest is.
constexpr auto formats = std::to_array<Format>({
    {writeColorSegment, useColorSegment},
    {writeWordSegment, useWordSegment},
    {[] { return features().toBytes(); }, useFeatures},
    {[] { return colors().toBytes(); }, useColors},
    {[] { return copyOf(Palette::builtIn().bytes()); }, usePalette},
    {writeInventory, useInventory},
    {writeThumbnailPages, useThumbnailPages},
});

} // namespace

std::vector<Bytes> seeds()
{
    std::vector<Bytes> inputs;
    for (const Format& format : formats) {
        inputs.push_back(format.write());
        inputs.back().push_back(std::uint8_t(inputs.size() - 1));
    }
    return inputs;
}

void parse(ByteView input)
{
    if (!input.empty()) {
        formats[input.back() % formats.size()].use(copyOf(input.first(input.size() - 1)));
    }
}

} // namespace tinct::test
