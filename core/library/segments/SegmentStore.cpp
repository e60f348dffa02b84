#include "core/library/segments/SegmentStore.h"

#include "core/catalog/Contents.h"
#include "core/catalog/LibraryFiles.h"
#include "core/library/indexing/DirectoryListing.h"

#include <QRandomGenerator>

#include <algorithm>
#include <array>

namespace tinct {
namespace {

constexpr std::array<std::uint32_t, 4> segmentSizes{65536, 16384, 4096, 512};

std::uint32_t number(ContentId content)
{
    return static_cast<std::uint32_t>(content);
}

ContentRange rangeOf(const catalog::SegmentRecord& record)
{
    return {record.first, record.last};
}

/// Reports the progress within a range as that of all ids up to `last`.
Job partOf(const Job& whole, ContentRange range, ContentId last)
{
    return {whole.stop, [&whole, first = number(range.first), last](const Progress& progress) {
                whole.report(progress.activity, std::min<std::size_t>(first + progress.done, number(last)),
                             number(last));
            }};
}

/// 0 if the file is missing.
std::int64_t stampOf(const Path& path)
{
    try {
        return fileState(path).stamp;
    } catch (const FileError&) {
        return 0;
    }
}

const catalog::SegmentRecord* find(const std::vector<catalog::SegmentRecord>& records, const SegmentKind& kind,
                                   ContentRange range)
{
    const auto found = std::ranges::find_if(records, [&](const catalog::SegmentRecord& record) {
        return record.kind == kind.name && rangeOf(record) == range;
    });
    return found == records.end() ? nullptr : &*found;
}

} // namespace

std::vector<ContentRange> planSegments(ContentId last, bool withTail)
{
    std::vector<ContentRange> ranges;
    std::uint32_t next = 0;
    for (const std::uint32_t size : segmentSizes) {
        for (; next + size - 1 <= number(last); next += size) {
            ranges.push_back({ContentId{next}, ContentId{next + size - 1}});
        }
    }
    if (withTail && number(last) > 0 && next <= number(last)) {
        ranges.push_back({ContentId{next}, last});
    }
    return ranges;
}

SegmentStore::SegmentStore(Storage& storage)
    : m_storage(storage)
    , m_folder(storage.folder() / catalog::segmentsName)
{
}

void SegmentStore::update(const WriterLock& /*lock*/, std::span<const SegmentKind> kinds, bool withTail, const Job& job)
{
    const Storage::Connection database = m_storage.write();
    const std::vector<catalog::SegmentRecord> records = catalog::segments(*database);
    const ContentId last = catalog::lastContentId(*database);
    for (const ContentRange range : planSegments(last, withTail)) {
        const bool isWasteful =
            withTail
            && 4 * static_cast<std::size_t>(catalog::countPurged(*database, range.first, range.last)) > range.size();
        for (const SegmentKind& kind : kinds) {
            const catalog::SegmentRecord* record = find(records, kind, range);
            const Health health = record == nullptr || isWasteful ? Health::Damaged : healthOf(*record);
            if (health == Health::Damaged) {
                write(kind, range, partOf(job, range, last));
            } else if (health == Health::Touched) {
                save(*record);
            }
        }
        // Only when no segment of any kind can still have them.
        const auto isUpdated = [&](const catalog::SegmentRecord& record) {
            return std::ranges::count(kinds, record.kind, &SegmentKind::name) > 0;
        };
        if (isWasteful && std::ranges::all_of(records, isUpdated)) {
            catalog::forgetPurged(*database, range.first, range.last);
        }
    }
}

void SegmentStore::keepOnly(const WriterLock& /*lock*/, std::span<const SegmentKind> kinds)
{
    const Storage::Connection database = m_storage.write();
    std::vector<Path> kept;
    for (const catalog::SegmentRecord& record : catalog::segments(*database)) {
        if (std::ranges::count(kinds, record.kind, &SegmentKind::name) > 0) {
            kept.push_back(pathOf(record));
        } else {
            catalog::removeSegment(*database, record.name);
        }
    }
    // The library's folder is the user's choice, so only files with our own names are taken to be ours.
    std::error_code ignored;
    for (const Path& path : std::filesystem::directory_iterator(m_folder, ignored)) {
        const bool isOurs = path.extension() == ".segment" || path.filename().native().starts_with(partialFilePrefix);
        if (isOurs && std::ranges::count(kept, path) == 0) {
            std::filesystem::remove(path, ignored);
        }
    }
}

bool SegmentStore::isComplete(Database& database, std::span<const SegmentKind> kinds) const
{
    const std::vector<catalog::SegmentRecord> records = catalog::segments(database);
    return std::ranges::all_of(planSegments(catalog::lastContentId(database), true), [&](ContentRange range) {
        return std::ranges::all_of(kinds, [&](const SegmentKind& kind) {
            const catalog::SegmentRecord* record = find(records, kind, range);
            return record != nullptr && isUntouched(*record);
        });
    });
}

std::size_t SegmentStore::countUncovered(Database& database, std::span<const SegmentKind> kinds) const
{
    const Transaction reading(database, Transaction::Read);
    const std::vector<catalog::SegmentRecord> records = catalog::segments(database);
    const std::size_t all = ContentRange{{}, catalog::lastContentId(database)}.size();
    std::size_t fewestCovered = all;
    for (const SegmentKind& kind : kinds) {
        std::size_t covered = 0;
        for (const catalog::SegmentRecord& record : records) {
            covered += record.kind == kind.name && isUntouched(record) ? rangeOf(record).size() : 0;
        }
        fewestCovered = std::min(fewestCovered, covered);
    }
    return all - fewestCovered;
}

std::vector<SharedBytes> SegmentStore::overlapping(Database& database, const QString& kind, ContentRange range) const
{
    std::vector<SharedBytes> found;
    for (const catalog::SegmentRecord& record : catalog::segments(database)) {
        const bool isWanted = record.kind == kind && record.first <= range.last && range.first <= record.last;
        if (const std::optional<Loaded> loaded = isWanted ? map(record) : std::nullopt) {
            found.push_back(loaded->mapping.bytes());
        }
    }
    return found;
}

std::vector<Segment> SegmentStore::load(Database& database, const SegmentKind& kind, const Job& job)
{
    std::vector<Segment> segments;
    std::uint32_t next = 0;
    const auto buildUpTo = [&](std::uint32_t end) {
        while (next < end) {
            const ContentRange range{ContentId{next}, ContentId{std::min(end, next + segmentSizes.front()) - 1}};
            const SegmentDraft draft = kind.draft(database, range, {job.stop});
            Bytes bytes(draft.size);
            draft.write(bytes);
            segments.push_back({range, SharedBytes(std::move(bytes))});
            next = number(range.last) + 1;
        }
    };

    const std::vector<catalog::SegmentRecord> records = catalog::segments(database);
    std::erase_if(m_loaded, [&](const auto& mapping) {
        return std::ranges::count(records, mapping.first, &catalog::SegmentRecord::name) == 0;
    });
    for (const catalog::SegmentRecord& record : records) {
        if (const std::optional<Loaded> loaded = record.kind == kind.name ? map(record) : std::nullopt) {
            buildUpTo(number(record.first));
            segments.push_back({rangeOf(record), m_loaded.emplace(record.name, *loaded).first->second.mapping.bytes()});
            next = number(record.last) + 1;
        }
    }
    if (const std::uint32_t last = number(catalog::lastContentId(database)); last > 0) {
        buildUpTo(last + 1);
    }
    return segments;
}

bool SegmentStore::areLoadedIntact() const
{
    return std::ranges::all_of(m_loaded, [this](const auto& entry) { return isIntact(entry.first, entry.second); });
}

void SegmentStore::dropDamaged()
{
    for (const auto& [name, loaded] : m_loaded) {
        if (loaded.mapping.hasFailed()) { // A bad sector leaves the stamp as it is.
            const std::scoped_lock lock(m_damageMutex);
            m_damaged.insert(name);
        }
    }
    std::erase_if(m_loaded, [this](const auto& entry) { return !isIntact(entry.first, entry.second); });
}

void SegmentStore::verify(Database& database, ContentRange range, const Job& job)
{
    for (const catalog::SegmentRecord& record : catalog::segments(database)) {
        job.throwIfCancelled();
        if (range.first <= record.first && record.first <= range.last && !hasItsHash(record)) {
            const std::scoped_lock lock(m_damageMutex);
            m_damaged.insert(record.name);
        }
    }
}

Path SegmentStore::pathOf(const catalog::SegmentRecord& record) const
{
    return m_folder / toPath(record.name);
}

bool SegmentStore::isUntouched(const catalog::SegmentRecord& record) const
{
    return stampOf(pathOf(record)) == record.stamp && !isKnownDamaged(record.name);
}

bool SegmentStore::isKnownDamaged(const QString& name) const
{
    const std::scoped_lock lock(m_damageMutex);
    return m_damaged.contains(name);
}

bool SegmentStore::hasItsHash(const catalog::SegmentRecord& record) const
{
    try {
        return hashOf(GuardedMapping(pathOf(record)).bytes().view()) == record.hash;
    } catch (const FileError&) {
        return false;
    }
}

bool SegmentStore::isIntact(const QString& name, const Loaded& loaded) const
{
    const std::int64_t stamp = stampOf(m_folder / toPath(name));
    // The indexer removes the files that it has replaced, and a mapping of one stays as good as it was.
    return (stamp == loaded.stamp || stamp == 0) && !loaded.mapping.hasFailed() && !isKnownDamaged(name);
}

/// Hashing gigabytes at every start would be too slow, so a file is hashed only if something has touched it.
SegmentStore::Health SegmentStore::healthOf(const catalog::SegmentRecord& record) const
{
    if (isUntouched(record)) {
        return Health::Sound;
    }
    return !isKnownDamaged(record.name) && hasItsHash(record) ? Health::Touched : Health::Damaged;
}

std::optional<SegmentStore::Loaded> SegmentStore::map(const catalog::SegmentRecord& record) const
{
    try {
        const Loaded loaded{.mapping = GuardedMapping(pathOf(record)), .stamp = stampOf(pathOf(record))};
        return healthOf(record) == Health::Damaged ? std::nullopt : std::optional(loaded);
    } catch (const FileError&) {
        return std::nullopt; // The indexer has just replaced it.
    }
}

void SegmentStore::write(const SegmentKind& kind, ContentRange range, const Job& job)
{
    job.throwIfCancelled();
    catalog::SegmentRecord record{QStringLiteral("%1-%2-%3.segment")
                                      .arg(kind.name)
                                      .arg(number(range.first))
                                      .arg(QRandomGenerator::system()->generate(), 0, 16),
                                  kind.name, range.first, range.last};
    const Storage::Connection database = m_storage.write();
    const SegmentDraft draft = kind.draft(*database, range, job);
    createPrivateFolder(m_folder);
    const auto fill = [&](std::span<std::uint8_t> out) {
        draft.write(out);
        record.hash = hashOf(out);
    };
    writeFile(pathOf(record), draft.size, fill, Access::OwnerOnly);
    save(record);
}

void SegmentStore::save(catalog::SegmentRecord record)
{
    record.stamp = stampOf(pathOf(record));
    std::vector<QString> replaced;
    m_storage.change([&](Database& database) { replaced = catalog::saveSegment(database, record); });
    for (const QString& name : replaced) {
        if (std::error_code ignored; name != record.name) {
            std::filesystem::remove(m_folder / toPath(name), ignored);
        }
    }
}

} // namespace tinct
