#pragma once

#include "core/base/Job.h"
#include "core/base/Pool.h"
#include "core/library/workers/Worker.h"

namespace tinct {

/// Workers for files that somebody is waiting for. Any thread may call, and has a worker to itself meanwhile.
/// Failures are thrown as an Error that names the file. The functions are described in Library.h.
class WorkerPool {
public:
    explicit WorkerPool(WorkerOptions options = {});

    void prepareToRead();

    [[nodiscard]] PictureFile readFile(const Path& path, const DecodeOptions& options, const Job& job = {});
    [[nodiscard]] std::optional<PictureFile> readIfPicture(const Path& path, const DecodeOptions& options,
                                                           const std::function<bool(ContentHash)>& needsPixels,
                                                           const Job& job = {});
    [[nodiscard]] PictureFile readData(ByteView data, const DecodeOptions& options, const Job& job = {});
    [[nodiscard]] InventoriedFile readInventory(const Path& path, const Job& job = {});

    [[nodiscard]] const WorkerOptions& options() const { return m_options; }

    /// For other workers that are to take turns with these. See Worker.
    [[nodiscard]] std::timed_mutex& hugeDecodes() { return m_hugeDecodes; }

private:
    [[nodiscard]] Pool<Worker>::Lease borrow();

    template <typename Use>
    auto withWorker(const Path& path, Use use);

    WorkerOptions m_options;
    std::timed_mutex m_hugeDecodes;
    Pool<Worker> m_workers;
};

} // namespace tinct
