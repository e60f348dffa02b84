#include "core/library/indexing/MissingPhotos.h"

#include "core/catalog/Disappearances.h"
#include "core/catalog/FileRecords.h"
#include "core/library/indexing/Losses.h"

namespace tinct {
namespace {

using Twins = std::vector<std::pair<FileId, ContentHash>>;

/// A disk that is away may well be a backup of another, or have one. So the photos of a replaced directory count as
/// found only if most of them are in its place again, as after copying them to a new disk under other names.
Twins foundAgain(Database& database, const catalog::KnownDisappearance& known)
{
    if (!known.disappearance.wasReplaced) {
        return catalog::missingWithTwins(database, known.id, "/");
    }
    Twins twins = catalog::missingWithTwins(database, known.id, known.path);
    return 2 * std::ssize(twins) > known.photos ? twins : Twins();
}

} // namespace

void settleMissingPhotos(Storage& storage, std::multiset<ContentHash> added, IndexReport& report)
{
    for (const catalog::KnownDisappearance& known : catalog::disappearances(*storage.write())) {
        const Twins twins = foundAgain(*storage.write(), known);
        std::int64_t moved = 0;
        for (const auto& [file, hash] : twins) {
            moved += added.extract(hash) ? 1 : 0;
        }
        const std::int64_t left = known.photos - std::ssize(twins);
        const bool wereDeletedWhileMoving = left <= fewPhotos && left < moved;
        const bool isOver = left == 0 || wereDeletedWhileMoving;
        if (isOver) {
            storage.change([&](Database& database) { catalog::removeDisappearance(database, known.id); });
        } else if (!twins.empty()) {
            storage.change([&](Database& database) {
                for (const auto& [file, hash] : twins) {
                    catalog::removeFile(database, file);
                }
                catalog::removeEmptiedDirectories(database);
            });
        }
        report.added -= moved;
        report.moved += moved;
        report.removed += (isOver ? known.photos : std::ssize(twins)) - moved;
    }
}

} // namespace tinct
