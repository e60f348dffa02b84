#include "core/library/duplicates/Damage.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/base/Parallel.h"
#include "core/catalog/Links.h"
#include "core/catalog/Storage.h"
#include "core/library/duplicates/ContentFiles.h"

#include <algorithm>

namespace tinct {
namespace {

/// Between two files that both decode well, more bytes than these, or a larger share of them, are an edit.
constexpr std::size_t fewBytes = 64;
constexpr std::size_t smallShare = 1000; ///< One in so many.

/// The stretch at the end of a cut file that has to be found in its twin. It is long enough to be picture data, and
/// looking for it anywhere allows for a twin whose metadata has been edited since.
constexpr std::size_t tailLength = 4096;

bool endsWithin(ByteView cut, ByteView whole)
{
    const QByteArrayView bytes(cut);
    const auto isFill = [](char byte) { return byte == 0; }; // An interrupted copy often ends in zeros.
    const QByteArrayView written(bytes.begin(), std::find_if_not(bytes.rbegin(), bytes.rend(), isFill).base());
    const QByteArrayView tail = written.last(std::min<qsizetype>(tailLength, written.size()));
    const qsizetype found = QByteArrayView(whole).lastIndexOf(tail);
    if (found < 0 || found + tail.size() == std::ssize(whole)) {
        return false;
    }
    // Blank areas look alike in any two files, so most of what comes before the tail has to agree too.
    const QByteArrayView before = QByteArrayView(whole).first(found + tail.size());
    const auto agreed = std::mismatch(written.rbegin(), written.rend(), before.rbegin(), before.rend()).first;
    return 2 * (agreed - written.rbegin()) >= written.size();
}

/// Counts no further than `most`, which for two different pictures takes only their first piece.
std::size_t countDifferentBytes(const Path& first, const Path& second, std::size_t most)
{
    std::size_t count = 0;
    forEachPairOfPieces(first, second, [&](ByteView one, ByteView other) {
        count += std::max(one.size(), other.size()) - std::min(one.size(), other.size());
        for (std::size_t i = 0; i < std::min(one.size(), other.size()); ++i) {
            count += one[i] != other[i] ? 1 : 0;
        }
        return count <= most;
    });
    return count;
}

PhotoLink linkOf(const Photo& inner, const Photo& outer, LinkKind kind)
{
    return {inner.content, outer.content, kind};
}

std::optional<PhotoLink> compareWithWhole(const Photo& damaged, const Photo& whole)
{
    const auto quarter = static_cast<std::size_t>(whole.bytes / 4);
    const bool isTwin =
        (damaged.bytes == whole.bytes && countDifferentBytes(damaged.path, whole.path, quarter) <= quarter)
        || endsWithin(readFile(damaged.path).view(), readFile(whole.path).view());
    return isTwin ? std::optional(linkOf(damaged, whole, LinkKind::Damaged)) : std::nullopt;
}

/// Indexing decodes too little of a file to notice a flipped bit, so the two are decoded in full.
std::optional<PhotoLink> compareEqualLengths(Library& library, const Photo& first, const Photo& second, const Job& job)
{
    const std::size_t most = std::min(fewBytes, static_cast<std::size_t>(first.bytes) / smallShare);
    if (first.info.format == "PNG" // Its checksums would have told.
        || countDifferentBytes(first.path, second.path, most) > most
        || inventoryAsIndexed(library, first, job).compression.orientation
               != inventoryAsIndexed(library, second, job).compression.orientation) {
        return std::nullopt;
    }
    const Picture one = readInFull(library, first, job);
    const Picture other = readInFull(library, second, job);
    if (one.pixels == other.pixels) {
        return std::nullopt; // The bytes are in the metadata.
    }
    if (one.info.warning.isEmpty() == other.info.warning.isEmpty()) {
        return linkOf(first, second, LinkKind::FewBytesApart);
    }
    return one.info.warning.isEmpty() ? linkOf(second, first, LinkKind::Damaged)
                                      : linkOf(first, second, LinkKind::Damaged);
}

std::optional<PhotoLink> compare(Library& library, catalog::ContentPair pair, const Job& job)
{
    std::optional<Photo> first = onlineFileOf(library, pair.first);
    std::optional<Photo> second = onlineFileOf(library, pair.second);
    if (!first || !second) {
        return std::nullopt;
    }
    if (first->info.warning.isEmpty()) {
        std::swap(first, second);
    }
    try {
        return first->info.warning.isEmpty() ? compareEqualLengths(library, *first, *second, job)
                                             : compareWithWhole(*first, *second);
    } catch (const Error&) { // A file that cannot be read now keeps the links that its picture gave it.
        return std::nullopt;
    }
}

} // namespace

std::int64_t linkDamagedContents(Library& library, ContentId last, const Job& job)
{
    const ContentId checkedTo = catalog::damageCheckedTo(*library.storage().read());
    if (checkedTo >= last || library.storage().read()->isReadOnly()) {
        return 0;
    }
    const std::vector<catalog::ContentPair> pairs = catalog::damageSuspects(*library.storage().read(), checkedTo);
    std::vector<std::optional<PhotoLink>> outcomes(pairs.size());
    parallelFor(pairs.size(), job, QObject::tr("Looking for damaged files"),
                [&](std::size_t i) { outcomes[i] = compare(library, pairs[i], {job.stop}); });
    std::vector<PhotoLink> links;
    for (const std::optional<PhotoLink>& link : outcomes) {
        if (link) {
            links.push_back(*link);
        }
    }
    catalog::saveDamageLinks(*library.storage().write(), links, last);
    return std::ssize(links);
}

} // namespace tinct
