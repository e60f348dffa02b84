#include "core/library/workers/WorkerPool.h"

#include "core/library/workers/Addresses.h"
#include "core/library/workers/InventoriedFile.h"

namespace tinct {

WorkerPool::WorkerPool(WorkerOptions options)
    : m_options(std::move(options))
{
}

Pool<Worker>::Lease WorkerPool::borrow()
{
    return m_workers.borrow([this] { return std::make_unique<Worker>(m_options, Priority::Normal, m_hugeDecodes); });
}

template <typename Use>
auto WorkerPool::withWorker(const Path& path, Use use)
{
    try {
        return use(*borrow());
    } catch (const UnreadableFile& error) {
        const QString forAddress = whyAddressCannotBeRead(toText(path));
        throw FileError(path, forAddress.isEmpty() ? messageOf(error) : forAddress);
    }
}

void WorkerPool::prepareToRead()
{
    borrow()->start();
}

PictureFile WorkerPool::readFile(const Path& path, const DecodeOptions& options, const Job& job)
{
    return withWorker(path, [&](Worker& worker) { return worker.decode(path, options, job.stop); });
}

std::optional<PictureFile> WorkerPool::readIfPicture(const Path& path, const DecodeOptions& options,
                                                     const std::function<bool(ContentHash)>& needsPixels,
                                                     const Job& job)
{
    return withWorker(path, [&](Worker& worker) -> std::optional<PictureFile> {
        const std::optional<ContentHash> hash = worker.identify(path, job.stop).hash;
        if (!hash) {
            return std::nullopt;
        }
        return needsPixels(*hash) ? worker.decodeIdentified(path, options, job.stop) : PictureFile{.hash = *hash};
    });
}

PictureFile WorkerPool::readData(ByteView data, const DecodeOptions& options, const Job& job)
{
    return borrow()->decodeData(data, options, job.stop);
}

InventoriedFile WorkerPool::readInventory(const Path& path, const Job& job)
{
    return withWorker(path, [&](Worker& worker) { return worker.takeInventory(path, job.stop); });
}

} // namespace tinct
