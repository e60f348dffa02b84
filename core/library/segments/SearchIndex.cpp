#include "core/library/segments/SearchIndex.h"

#include "core/base/Parallel.h"
#include "core/catalog/Contents.h"
#include "core/catalog/Settings.h"
#include "core/imaging/Thumbnail.h"

namespace tinct {
namespace {

Palette paletteInUse(Database& database)
{
    std::optional<Bytes> learned =
        catalog::usesLearnedPalette(database) ? catalog::learnedPalette(database) : std::nullopt;
    return learned ? Palette(SharedBytes(std::move(*learned))) : Palette::builtIn();
}

void addStoredColors(ColorSegment::Builder& builder, Database& database, ContentRange range)
{
    catalog::forEachColors(database, range.first, range.last, [&](ContentId content, ContentHash hash, ByteView bytes) {
        builder.add(content, hash, ColorDescription::fromBytes(bytes, Palette::builtIn().size()));
    });
}

/// Colors are stored for the built-in palette alone. For a learned one they come from the thumbnails.
void addThumbnailColors(ColorSegment::Builder& builder, Database& database, ContentRange range, const Palette& palette,
                        ThumbnailStore& thumbnails, const Job& job)
{
    std::vector<std::pair<ContentId, ContentHash>> contents;
    catalog::forEachColors(database, range.first, range.last, [&](ContentId content, ContentHash hash, ByteView) {
        contents.emplace_back(content, hash);
    });
    std::vector<ColorDescription> colors(contents.size());
    parallelFor(contents.size(), job, QObject::tr("Applying the palette"), [&](std::size_t i) {
        try {
            colors[i] = describeColors(decodeThumbnail(thumbnails.get(contents[i].first)), palette);
        } catch (const Error&) { // It has no colors until indexing has replaced its lost thumbnail.
            colors[i] = {Bytes(palette.size()), Bytes(palette.size())};
        }
    });
    for (std::size_t i = 0; i < contents.size(); ++i) {
        builder.add(contents[i].first, contents[i].second, std::exchange(colors[i], {}));
    }
}

SegmentKind wordKind()
{
    const std::uint64_t model = FeatureModel::builtIn().fingerprint();
    const auto draft = [model](Database& database, ContentRange range, const Job& job) {
        const auto source = [&database, range, model, job](const WordSegmentBuilder::Visitor& visit) {
            catalog::forEachFeatures(database, range.first, range.last, model, [&](ContentId content, ByteView bytes) {
                job.throwIfCancelled();
                visit(static_cast<WordSegment::Slot>(ContentRange{range.first, content}.size() - 1), bytes);
            });
        };
        const auto builder = std::make_shared<WordSegmentBuilder>(range.size(), source);
        return SegmentDraft{builder->byteCount(), [builder](std::span<std::uint8_t> out) { builder->write(out); }};
    };
    return {QStringLiteral("words1-%1").arg(model, 0, 16), draft};
}

} // namespace

SearchIndex::SearchIndex(Storage& storage)
    : m_storage(storage)
    , m_segments(storage)
{
}

std::shared_ptr<const Snapshot> SearchIndex::snapshot(const Job& job)
{
    const std::scoped_lock lock(m_mutex);
    if (m_snapshot && m_revision == m_storage.revision()) {
        return m_snapshot;
    }
    repair(job);

    const Storage::Connection database = m_storage.read();
    const Transaction reading(*database, Transaction::Read);
    auto snapshot = std::make_shared<Snapshot>(Snapshot{paletteInUse(*database)});
    for (const Segment& segment : m_segments.load(*database, colorKind(snapshot->palette), job)) {
        for (const ContentId content :
             snapshot->colors.emplace_back(segment.bytes, snapshot->palette.size()).contents()) {
            snapshot->live.insert(content);
        }
    }
    for (const Segment& segment : m_segments.load(*database, wordKind(), job)) {
        snapshot->words.push_back({segment.range.first, WordSegment(segment.bytes)});
    }
    for (const ContentId content : catalog::absentContents(*database)) {
        snapshot->live.erase(content);
    }
    m_revision = catalog::revision(*database);
    return m_snapshot = std::move(snapshot);
}

void SearchIndex::grow(const WriterLock& lock, const Job& job)
{
    m_segments.update(lock, kindsInUse(*m_storage.read()), false, job);
}

void SearchIndex::complete(const WriterLock& lock, const Job& job)
{
    const std::vector<SegmentKind> kinds = kindsInUse(*m_storage.read());
    m_segments.keepOnly(lock, kinds);
    m_segments.update(lock, kinds, true, job);
}

void SearchIndex::prepare(const WriterLock& lock, const Palette& palette, const Job& job)
{
    m_segments.update(lock, std::array{colorKind(palette)}, true, job);
}

SegmentKind SearchIndex::colorKind(const Palette& palette)
{
    const auto draft = [this, palette](Database& database, ContentRange range, const Job& job) {
        ColorSegment::Builder builder(palette.size());
        if (palette.fingerprint() == Palette::builtIn().fingerprint()) {
            addStoredColors(builder, database, range);
        } else {
            addThumbnailColors(builder, database, range, palette, m_storage.thumbnails(), job);
        }
        const SharedBytes bytes(builder.finish());
        return SegmentDraft{bytes.view().size(),
                            [bytes](std::span<std::uint8_t> out) { std::ranges::copy(bytes.view(), out.begin()); }};
    };
    return {QStringLiteral("colors1-%1-%2").arg(ColorDescription::recipe).arg(palette.fingerprint(), 0, 16), draft};
}

std::vector<SegmentKind> SearchIndex::kindsInUse(Database& database)
{
    return {colorKind(paletteInUse(database)), wordKind()};
}

void SearchIndex::repair(const Job& job)
{
    if (const Storage::Connection database = m_storage.read();
        m_segments.isComplete(*database, kindsInUse(*database))) {
        return;
    }
    if (const std::optional<WriterLock> lock = WriterLock::tryToTake(m_storage.folder())) {
        try {
            complete(*lock, job);
        } catch (const DamagedDatabase&) {
            throw;
        } catch (const Error&) { // A full disk is no reason not to search: the segments are built in memory instead.
        }
    }
}

} // namespace tinct
