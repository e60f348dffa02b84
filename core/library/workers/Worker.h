#pragma once

#include "core/base/ChildProcess.h"
#include "core/base/Installation.h"
#include "core/library/workers/PictureFile.h"
#include "core/library/workers/WorkerProtocol.h"

#include <mutex>
#include <stop_token>

namespace tinct {

struct InventoriedFile;

/// When it is worth reading a file again that has not changed.
enum class Retry : std::uint8_t {
    Never,     ///< Its bytes are at fault.
    Soon,      ///< The disk or another program was at fault, and trying costs little.
    Sparingly, ///< It ran out of time or memory, which may be either's fault and is costly to find out.
};

/// A file could not be read. The message is the reason, without the file's name.
class UnreadableFile : public Error {
public:
    UnreadableFile(const QString& reason, Retry retry)
        : Error(reason)
        , m_retry(retry)
    {
    }

    [[nodiscard]] Retry retry() const { return m_retry; }

private:
    Retry m_retry;
};

struct IdentifiedFile {
    std::optional<ContentHash> hash; ///< Unless the file is neither a picture nor named like one.
    bool isVideo = false;
};

struct WorkerOptions {
    Path program = helperPath("tinct-worker");
    /// How long a file may take, plus a second for each megabyte. A huge picture gets ten times as long.
    std::chrono::milliseconds patience = std::chrono::seconds(90);
};

/// Reads users' files in a child process, because a thread that is stuck or has crashed in a decoder cannot be
/// stopped. The process starts on first use, and again after it dies. Each call throws UnreadableFile or Cancelled.
class Worker {
public:
    /// Workers that share `hugeDecodes` run those one at a time.
    Worker(WorkerOptions options, Priority priority, std::timed_mutex& hugeDecodes);

    /// Starts the process ahead of its first use.
    void start();

    /// Reads only the start of a file that is no picture.
    [[nodiscard]] IdentifiedFile identify(const Path& path, const std::stop_token& stop);

    /// Right after identify(), these two need not read the file again.
    [[nodiscard]] Extraction extract(const Path& path, IndexDepth depth, const std::stop_token& stop);
    [[nodiscard]] PictureFile decodeIdentified(const Path& path, const DecodeOptions& options,
                                               const std::stop_token& stop);

    [[nodiscard]] PictureFile decode(const Path& path, const DecodeOptions& options, const std::stop_token& stop);
    [[nodiscard]] PictureFile decodeData(ByteView data, const DecodeOptions& options, const std::stop_token& stop);
    [[nodiscard]] InventoriedFile takeInventory(const Path& path, const std::stop_token& stop);

private:
    template <typename Read>
    auto call(const worker::Request& request, const Path& path, ByteView data, const std::stop_token& stop, Read read);
    std::optional<Bytes> exchange(ByteView request, std::chrono::milliseconds patience, const std::stop_token& stop);
    std::optional<Bytes> receive(std::chrono::milliseconds patience, const std::stop_token& stop);

    WorkerOptions m_options;
    Priority m_priority;
    std::timed_mutex& m_hugeDecodes;
    std::optional<ChildProcess> m_process;
    bool m_wasKilled = false; ///< Whether the last process to die was ended from outside.
};

} // namespace tinct
