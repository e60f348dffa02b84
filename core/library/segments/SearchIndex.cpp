#include "core/library/segments/SearchIndex.h"

#include "core/base/Locking.h"
#include "core/catalog/Contents.h"
#include "core/catalog/Settings.h"
#include "core/imaging/Thumbnail.h"
#include "core/index/ColorSegmentBuilder.h"

namespace tinct {
namespace {

constexpr std::size_t mostInMemory = 4096; ///< Photos, at 15 kB each.

Palette paletteInUse(Database& database)
{
    std::optional<Bytes> learned =
        catalog::usesLearnedPalette(database) ? catalog::learnedPalette(database) : std::nullopt;
    return learned ? Palette(SharedBytes(std::move(*learned))) : Palette::builtIn();
}

/// A photo that has lost its thumbnail has no colors until indexing has replaced it.
ColorDescription colorsOfThumbnail(ThumbnailStore& thumbnails, ContentId content, const Palette& palette)
{
    try {
        return describeColors(decodeThumbnail(thumbnails.get(content)), palette);
    } catch (const Error&) {
        return {Bytes(palette.size()), Bytes(palette.size())};
    }
}

/// Reads through `database` alone, so that the colors are of the same moment as the list of contents. For damaged ones,
/// those of the thumbnail stand in.
ColorSegmentBuilder::Source storedColors(Storage& storage, Database& database)
{
    return [&storage, &database, turn = std::make_shared<std::mutex>()](ContentId content) {
        const std::scoped_lock lock(*turn);
        const Bytes bytes = catalog::colorsOf(database, content);
        try {
            if (storage.isIntact(database, content, &catalog::Checksums::colors, bytes)) {
                return ColorDescription::fromBytes(bytes, Palette::builtIn().size());
            }
        } catch (const Error&) { // They were damaged before they had a checksum.
            storage.noteDamage(content);
        }
        return colorsOfThumbnail(storage.thumbnails(), content, Palette::builtIn());
    };
}

/// Colors are stored for the built-in palette alone. For a learned one they come from the thumbnails, unless one of
/// its segments has them already.
ColorSegmentBuilder::Source thumbnailColors(ThumbnailStore& thumbnails, const Palette& palette,
                                            const std::vector<SharedBytes>& existing)
{
    std::vector<ColorSegment> known;
    for (const SharedBytes& bytes : existing) {
        known.emplace_back(bytes, palette.size());
    }
    return [&thumbnails, palette, known](ContentId content) {
        const std::optional<ColorRow> row = findColors(known, content);
        return row ? row->description() : colorsOfThumbnail(thumbnails, content, palette);
    };
}

SegmentKind wordKind(Storage& storage)
{
    const std::uint64_t model = FeatureModel::builtIn().fingerprint();
    const auto draft = [&storage, model](Database& database, ContentRange range, const Job& job) {
        const auto source = [&storage, &database, range, model, job](const WordSegmentBuilder::Visitor& visit) {
            catalog::forEachFeatures(database, range.first, range.last, model, [&](ContentId content, ByteView bytes) {
                job.throwIfCancelled();
                if (storage.isIntact(database, content, &catalog::Checksums::features, bytes)) {
                    visit(static_cast<WordSegment::Slot>(ContentRange{range.first, content}.size() - 1), bytes);
                }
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
    const auto lock = lockUnlessCancelled(m_mutex, job); // Another thread may be repairing, for minutes.
    dropIfDamaged();
    if (!m_snapshot || m_revision != m_storage.revision()) {
        load(job);
    }
    return m_snapshot;
}

int SearchIndex::countDamagedSnapshots(const Job& job)
{
    const auto lock = lockUnlessCancelled(m_mutex, job);
    dropIfDamaged();
    return m_damagedSnapshots;
}

void SearchIndex::verify(ContentRange range, const Job& job)
{
    m_segments.verify(*m_storage.read(), range, job);
}

void SearchIndex::dropIfDamaged()
{
    if (!m_segments.areLoadedIntact()) {
        m_segments.dropDamaged();
        m_snapshot.reset();
        ++m_damagedSnapshots;
    }
}

void SearchIndex::load(const Job& job)
{
    repair(job);

    const Storage::Connection database = m_storage.read();
    const Transaction reading(*database, Transaction::Read);
    auto snapshot = std::make_shared<Snapshot>(Snapshot{paletteInUse(*database)});
    std::vector<SharedBytes> used;
    for (const Segment& segment : m_segments.load(*database, colorKind(snapshot->palette), job)) {
        used.push_back(segment.bytes);
        for (const ContentId content :
             snapshot->colors.emplace_back(segment.bytes, snapshot->palette.size()).contents()) {
            snapshot->live.insert(content);
        }
    }
    for (const Segment& segment : m_segments.load(*database, wordKind(m_storage), job)) {
        used.push_back(segment.bytes);
        snapshot->words.push_back({segment.range.first, WordSegment(segment.bytes)});
    }
    for (const ContentId content : catalog::absentContents(*database)) {
        snapshot->live.erase(content);
    }
    m_revision = catalog::revision(*database);
    m_snapshotBytes = std::move(used);
    m_snapshot = std::move(snapshot);
}

std::vector<SharedBytes> SearchIndex::bytes(const Job& job)
{
    static_cast<void>(snapshot(job));
    const auto lock = lockUnlessCancelled(m_mutex, job);
    return m_snapshotBytes;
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
    const QString name =
        QStringLiteral("colors2-%1-%2").arg(ColorDescription::recipe).arg(palette.fingerprint(), 0, 16);
    const auto draft = [this, palette, name](Database& database, ContentRange range, const Job& job) {
        const auto builder = std::make_shared<ColorSegmentBuilder>(
            palette.size(), catalog::contentsBetween(database, range.first, range.last),
            palette.fingerprint() == Palette::builtIn().fingerprint()
                ? storedColors(m_storage, database)
                : thumbnailColors(m_storage.thumbnails(), palette, m_segments.overlapping(database, name, range)));
        return SegmentDraft{builder->byteCount(),
                            [builder, job](std::span<std::uint8_t> out) { builder->write(out, job); }};
    };
    return {name, draft};
}

std::vector<SegmentKind> SearchIndex::kindsInUse(Database& database)
{
    return {colorKind(paletteInUse(database)), wordKind(m_storage)};
}

void SearchIndex::repair(const Job& job)
{
    const Storage::Connection database = m_storage.read();
    if (m_segments.isComplete(*database, kindsInUse(*database))) {
        return;
    }
    // An indexer writes the full segments first, so the wait is seldom for all of its work.
    const auto fitsInMemory = [&] {
        return m_segments.countUncovered(*database, kindsInUse(*database)) <= mostInMemory;
    };
    try {
        if (const std::optional<WriterLock> lock = WriterLock::takeUnless(m_storage.folder(), fitsInMemory, job)) {
            complete(*lock, job);
        }
    } catch (const DamagedDatabase&) {
        throw;
    } catch (const Error&) { // A full or read-only disk is no reason not to search: it is all built in memory instead.
    }
}

} // namespace tinct
