#include "core/library/duplicates/ContentFiles.h"

#include "core/base/Error.h"
#include "core/base/InputFile.h"
#include "core/library/workers/InventoriedFile.h"

#include <algorithm>

namespace tinct {

void requireUnchanged(const Photo& photo, ContentHash found)
{
    if (found != photo.hash) {
        throw Error(QObject::tr("%1 has changed since it was indexed.").arg(toText(photo.path)));
    }
}

std::optional<Photo> onlineFileOf(Library& library, ContentId content)
{
    std::vector<Photo> files = library.photosOf(content);
    const auto online = std::ranges::find(files, true, &Photo::online);
    return online == files.end() ? std::nullopt : std::optional(std::move(*online));
}

Picture readAsIndexed(Library& library, const Photo& photo, const DecodeOptions& options, const Job& job)
{
    PictureFile file = library.readFile(photo.path, options, job);
    requireUnchanged(photo, file.hash);
    return std::move(file.picture);
}

Inventory inventoryAsIndexed(Library& library, const Photo& photo, const Job& job)
{
    InventoriedFile file = library.readInventory(photo.path, job);
    requireUnchanged(photo, file.hash);
    return std::move(file.inventory);
}

Picture readInFull(Library& library, const Photo& photo, const Job& job)
{
    return readAsIndexed(library, photo, {.atLeast = longestFullSide, .atMost = longestFullSide}, job);
}

void forEachPairOfPieces(const Path& first, const Path& second, const std::function<bool(ByteView, ByteView)>& use)
{
    constexpr std::size_t pieceSize = 64 << 10;
    const InputFile one(first);
    const InputFile other(second);
    for (std::uint64_t offset = 0;; offset += pieceSize) {
        const Bytes own = one.read(offset, pieceSize);
        const Bytes others = other.read(offset, pieceSize);
        if ((own.empty() && others.empty()) || !use(own, others)) {
            return;
        }
    }
}

} // namespace tinct
