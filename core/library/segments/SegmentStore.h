#pragma once

#include "core/base/Files.h"
#include "core/base/Job.h"
#include "core/catalog/Segments.h"
#include "core/catalog/Storage.h"
#include "core/library/WriterLock.h"
#include "core/library/segments/GuardedMapping.h"

namespace tinct {

/// Content ids from `first` to `last`, at most 65,536 of them.
struct ContentRange {
    ContentId first{};
    ContentId last{};

    [[nodiscard]] std::size_t size() const
    {
        return static_cast<std::size_t>(last) - static_cast<std::size_t>(first) + 1;
    }
    friend bool operator==(ContentRange, ContentRange) = default;
};

constexpr ContentRange allContents{ContentId(), ContentId{std::numeric_limits<std::uint32_t>::max()}};

/// A segment that is ready to be written to a file or to memory.
struct SegmentDraft {
    std::size_t size = 0;
    std::function<void(std::span<std::uint8_t>)> write;
};

/// One sort of search data, which is derived from the catalog range by range.
struct SegmentKind {
    QString name; ///< Includes its format and model, so that a segment for any other is never used.
    std::function<SegmentDraft(Database&, ContentRange, const Job&)> draft;
};

struct Segment {
    ContentRange range;
    SharedBytes bytes;
};

/// The ranges that cover the ids up to `last`: as many of the largest size as fit, then of the next, and so on. As the
/// library grows, small segments thus give way to a larger one, and each content is rewritten four times at most.
/// The `tail` is what is left over at the end.
[[nodiscard]] std::vector<ContentRange> planSegments(ContentId last, bool withTail);

/// Keeps the immutable files in a library's segments/ folder in step with its catalog.
class SegmentStore {
public:
    explicit SegmentStore(Storage& storage);

    /// Writes the planned segments that are missing or damaged, and rewrites those that are a quarter purged.
    /// A file is written, synced and renamed before it is recorded, so a crash leaves at most a stray file.
    void update(const WriterLock& lock, std::span<const SegmentKind> kinds, bool withTail, const Job& job);

    /// Deletes the segments of all other kinds, and stray files.
    void keepOnly(const WriterLock& lock, std::span<const SegmentKind> kinds);

    /// Whether update() would find nothing missing or damaged.
    [[nodiscard]] bool isComplete(Database& database, std::span<const SegmentKind> kinds) const;

    /// How many ids load() would have to build in memory, for the kind that lacks the most.
    [[nodiscard]] std::size_t countUncovered(Database& database, std::span<const SegmentKind> kinds) const;

    /// The sound files of a kind that have some of `range`, by rising id.
    [[nodiscard]] std::vector<SharedBytes> overlapping(Database& database, const QString& kind,
                                                       ContentRange range) const;

    /// Segments for all contents that `database` sees, by rising id. What no sound file covers is built in memory.
    /// For one thread at a time.
    [[nodiscard]] std::vector<Segment> load(Database& database, const SegmentKind& kind, const Job& job);

    /// Whether no file that load() has handed out was touched or found damaged since. For the thread that loads.
    [[nodiscard]] bool areLoadedIntact() const;

    /// Lets go of the files that are no longer intact, so that the next load() checks them again.
    void dropDamaged();

    /// Hashes the files that start within `range`, touched or not, and has the damaged ones passed over and rewritten.
    void verify(Database& database, ContentRange range, const Job& job);

private:
    enum class Health { Sound, Touched, Damaged };

    struct Loaded {
        GuardedMapping mapping;
        std::int64_t stamp = 0; ///< The file's, from before it was checked.
    };

    [[nodiscard]] Path pathOf(const catalog::SegmentRecord& record) const;
    [[nodiscard]] bool isUntouched(const catalog::SegmentRecord& record) const;
    [[nodiscard]] bool isKnownDamaged(const QString& name) const;
    [[nodiscard]] bool hasItsHash(const catalog::SegmentRecord& record) const;
    [[nodiscard]] bool isIntact(const QString& name, const Loaded& loaded) const;
    [[nodiscard]] Health healthOf(const catalog::SegmentRecord& record) const;
    [[nodiscard]] std::optional<Loaded> map(const catalog::SegmentRecord& record) const;
    void write(const SegmentKind& kind, ContentRange range, const Job& job);
    void save(catalog::SegmentRecord record);

    Storage& m_storage;
    Path m_folder;
    std::map<QString, Loaded> m_loaded; ///< By file name. A mapping that is kept needs no new page faults.
    mutable std::mutex m_damageMutex;
    std::set<QString> m_damaged; ///< The names of files that are damaged though nothing has touched them.
};

} // namespace tinct
