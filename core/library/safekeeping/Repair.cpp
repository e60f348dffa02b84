#include "core/library/safekeeping/Repair.h"

#include "core/base/Parallel.h"
#include "core/catalog/Contents.h"
#include "core/catalog/LibraryFiles.h"
#include "core/catalog/Schema.h"
#include "core/color/ColorDescription.h"
#include "core/imaging/Thumbnail.h"
#include "core/library/segments/SearchIndex.h"

#include <algorithm>

namespace tinct {
namespace {

/// Reading everything would make each rescan slow. So a library is checked in parts, with a pause between them, unless
/// it is so small that this takes no time to speak of.
constexpr int partSize = 2048;
constexpr qint64 pauseSeconds = 600;
constexpr int mostWithoutPause = 512;

/// For data without checksums, all that can be asked is that it decodes.
bool decodes(ByteView thumbnail, ByteView colors)
{
    try {
        static_cast<void>(ColorDescription::fromBytes(colors, Palette::builtIn().size()));
        return !decodeThumbnail(thumbnail).isNull();
    } catch (const Error&) {
        return false;
    }
}

/// Checks a batch of contents, and records the checksums of those that are sound and have none. Returns the others.
std::vector<ContentId> checkBatch(Storage& storage, std::span<const ContentId> contents)
{
    struct Outcome {
        bool isDamaged = false;
        Bytes thumbnailWithoutChecksum;
    };
    std::vector<Outcome> outcomes(contents.size());
    parallelFor(contents.size(), [&](std::size_t i) {
        const Storage::Connection database = storage.read();
        const Transaction reading(*database, Transaction::Read);
        const std::optional<catalog::Checksums> checksums = catalog::checksumsOf(*database, contents[i]);
        if (!checksums || checksums->isKnownDamaged) {
            return;
        }
        Bytes thumbnail = storage.thumbnails().find(*checksums);
        if (checksums->thumbnail) {
            outcomes[i].isDamaged = thumbnail.empty() || !catalog::areColorsAndFeaturesIntact(*database, *checksums);
        } else if (decodes(thumbnail, catalog::colorsOf(*database, contents[i]))) {
            outcomes[i].thumbnailWithoutChecksum = std::move(thumbnail);
        } else {
            outcomes[i].isDamaged = true;
        }
    });

    std::vector<ContentId> damaged;
    const Storage::Connection database = storage.write();
    Transaction transaction(*database);
    for (std::size_t i = 0; i < contents.size(); ++i) {
        if (outcomes[i].isDamaged) {
            damaged.push_back(contents[i]);
        } else if (!outcomes[i].thumbnailWithoutChecksum.empty()) {
            catalog::recordChecksums(*database, contents[i], outcomes[i].thumbnailWithoutChecksum);
        }
    }
    transaction.commit();
    return damaged;
}

std::vector<ContentId> damagedAmong(Storage& storage, std::span<const ContentId> contents, const Job& job)
{
    std::vector<ContentId> damaged;
    for (std::size_t done = 0; done < contents.size(); done += partSize) {
        job.throwIfCancelled();
        if (done > 0) { // The routine check of one part is too brief to be worth showing.
            job.report(QObject::tr("Checking for damage"), done, contents.size());
        }
        const auto batch = contents.subspan(done, std::min<std::size_t>(partSize, contents.size() - done));
        std::ranges::copy(checkBatch(storage, batch), std::back_inserter(damaged));
    }
    return damaged;
}

/// The contents whose turn it is to be checked. Their segments are checked on the way.
std::vector<ContentId> takeNextPart(Storage& storage, SearchIndex& index, const Job& job)
{
    const Storage::Connection database = storage.write();
    const catalog::CheckPosition position = catalog::checkPosition(*database);
    const QDateTime now = QDateTime::currentDateTimeUtc();
    if (position.time.isValid() && std::abs(position.time.secsTo(now)) < pauseSeconds) {
        return {};
    }
    std::vector<ContentId> part = catalog::contentsToCheck(*database, position.last, partSize);
    const bool isLast = std::ssize(part) < partSize;
    index.verify({position.last, isLast ? allContents.last : part.back()}, job);
    if (position.last != ContentId() || std::ssize(part) > mostWithoutPause) {
        catalog::saveCheckPosition(*database, {isLast ? ContentId() : part.back(), now});
    }
    return part;
}

std::size_t markAllDamage(Storage& storage, SearchIndex& index, const Job& job)
{
    storage.thumbnails().salvageIfDamaged(job);
    index.verify(allContents, job);
    const std::vector<ContentId> all = catalog::contentsToCheck(*storage.read(), {});
    const std::vector<ContentId> damaged = damagedAmong(storage, all, job);
    // The revision rises even if there are none, so that windows ask again for thumbnails that were salvaged.
    storage.change([&](Database& database) { catalog::markDamaged(database, damaged); });
    static_cast<void>(storage.takeNotedDamage());
    return damaged.size();
}

} // namespace

void findAndMarkDamage(Storage& storage, SearchIndex& index, const WriterLock& /*lock*/, const Job& job)
{
    catalog::DraftFolder::removeAbandoned(storage.folder());
    std::set<ContentId> suspects = storage.takeNotedDamage();
    suspects.insert(catalog::lastContentToCheck(*storage.read())); // A power cut or a lost file takes the newest.
    for (const auto& more : {takeNextPart(storage, index, job), catalog::contentsWithoutChecksums(*storage.read())}) {
        suspects.insert(more.begin(), more.end());
    }
    if (!damagedAmong(storage, std::vector(suspects.begin(), suspects.end()), job).empty()) {
        markAllDamage(storage, index, job);
    }
}

std::size_t verifyLibrary(Library& library, const Job& job)
{
    if (!library.storage().exists()) {
        return 0;
    }
    catalog::checkIntegrity(*library.storage().read(), job);
    const WriterLock lock(library.folder(), job);
    return markAllDamage(library.storage(), library.searchIndex(), job);
}

bool hasMetDamage(Library& library)
{
    return library.storage().hasNotedDamage();
}

} // namespace tinct
