#include "core/library/segments/SegmentStore.h"

#include "core/catalog/Contents.h"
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
        return record.kind == kind.name && ContentRange{record.first, record.last} == range;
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
    , m_folder(storage.folder() / "segments")
{
}

void SegmentStore::update(const WriterLock& /*lock*/, std::span<const SegmentKind> kinds, bool withTail, const Job& job)
{
    const Storage::Connection database = m_storage.write();
    const std::vector<catalog::SegmentRecord> records = catalog::segments(*database);
    for (const ContentRange range : planSegments(catalog::lastContentId(*database), withTail)) {
        const bool isWasteful =
            withTail
            && 4 * static_cast<std::size_t>(catalog::countPurged(*database, range.first, range.last)) > range.size();
        for (const SegmentKind& kind : kinds) {
            const catalog::SegmentRecord* record = find(records, kind, range);
            const Health health = record == nullptr || isWasteful ? Health::Damaged : healthOf(*record);
            if (health == Health::Damaged) {
                write(kind, range, job);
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
            return record != nullptr && stampOf(pathOf(*record)) == record->stamp;
        });
    });
}

std::vector<Segment> SegmentStore::load(Database& database, const SegmentKind& kind, const Job& job)
{
    std::vector<Segment> segments;
    std::uint32_t next = 0;
    const auto buildUpTo = [&](std::uint32_t end) {
        while (next < end) {
            const ContentRange range{ContentId{next}, ContentId{std::min(end, next + segmentSizes.front()) - 1}};
            const SegmentDraft draft = kind.draft(database, range, job);
            Bytes bytes(draft.size);
            draft.write(bytes);
            segments.push_back({range, SharedBytes(std::move(bytes))});
            next = number(range.last) + 1;
        }
    };

    const std::vector<catalog::SegmentRecord> records = catalog::segments(database);
    std::erase_if(m_mappings, [&](const auto& mapping) {
        return std::ranges::count(records, mapping.first, &catalog::SegmentRecord::name) == 0;
    });
    for (const catalog::SegmentRecord& record : records) {
        if (const SharedBytes* bytes = record.kind == kind.name ? map(record) : nullptr) {
            buildUpTo(number(record.first));
            segments.push_back({{record.first, record.last}, *bytes});
            next = number(record.last) + 1;
        }
    }
    if (const std::uint32_t last = number(catalog::lastContentId(database)); last > 0) {
        buildUpTo(last + 1);
    }
    return segments;
}

Path SegmentStore::pathOf(const catalog::SegmentRecord& record) const
{
    return m_folder / toPath(record.name);
}

/// Hashing gigabytes at every start would be too slow, so a file is hashed only if something has touched it.
SegmentStore::Health SegmentStore::healthOf(const catalog::SegmentRecord& record) const
{
    try {
        if (stampOf(pathOf(record)) == record.stamp) {
            return Health::Sound;
        }
        return hashOf(mapFile(pathOf(record)).view()) == record.hash ? Health::Touched : Health::Damaged;
    } catch (const FileError&) {
        return Health::Damaged;
    }
}

const SharedBytes* SegmentStore::map(const catalog::SegmentRecord& record)
{
    try {
        if (healthOf(record) == Health::Damaged) {
            return nullptr;
        }
        const auto known = m_mappings.find(record.name);
        return &(known != m_mappings.end() ? known : m_mappings.emplace(record.name, mapFile(pathOf(record))).first)
                    ->second;
    } catch (const FileError&) {
        return nullptr; // The indexer has just replaced it.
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
