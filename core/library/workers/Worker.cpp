#include "core/library/workers/Worker.h"

#include "core/base/Locking.h"
#include "core/library/workers/InventoriedFile.h"

#include <QScopeGuard>

namespace tinct {
namespace {

using worker::Reply;

constexpr std::chrono::milliseconds tick(20); ///< How soon a cancellation is noticed.

} // namespace

Worker::Worker(WorkerOptions options, Priority priority, std::timed_mutex& hugeDecodes)
    : m_options(std::move(options))
    , m_priority(priority)
    , m_hugeDecodes(hugeDecodes)
{
}

void Worker::start()
{
    if (!m_process) {
        m_process.emplace(m_options.program, m_priority);
    }
}

template <typename Read>
auto Worker::call(const worker::Request& request, const Path& path, const std::stop_token& stop, Read read)
{
    ByteWriter writer;
    writer.put(request);
    writer.putText(toText(path));
    const Bytes message = writer.take();
    std::error_code unknown;
    const std::uintmax_t size = std::filesystem::file_size(path, unknown);
    const auto patience = m_options.patience + std::chrono::milliseconds(unknown ? 0 : size / 1000);

    // The first death may have been no fault of this file: the process may have been killed, or harmed by the last.
    std::optional<Bytes> answer = exchange(message, patience, stop);
    if (!answer) {
        answer = exchange(message, patience, stop);
    }
    if (!answer) {
        throw UnreadableFile(QObject::tr("The decoder crashed on this file, which is probably damaged."), false);
    }
    ByteReader reader(*answer, "The decoder's answer");
    const auto kind = reader.get<Reply>();
    if (kind == Reply::Refused || kind == Reply::Unavailable) {
        throw UnreadableFile(reader.getText(), kind == Reply::Unavailable);
    }
    return kind == Reply::Done ? std::optional(read(reader)) : std::nullopt;
}

std::optional<ContentHash> Worker::identify(const Path& path, const std::stop_token& stop)
{
    return call({worker::Task::Identify}, path, stop, [](ByteReader& reader) { return reader.get<ContentHash>(); });
}

Extraction Worker::extract(const Path& path, IndexDepth depth, const std::stop_token& stop)
{
    return call({worker::Task::Extract, depth}, path, stop, worker::getExtraction).value();
}

PictureFile Worker::decode(const Path& path, const DecodeOptions& options, const std::stop_token& stop)
{
    const auto read = [](ByteReader& reader) {
        const auto hash = reader.get<ContentHash>();
        return PictureFile{worker::getPicture(reader), hash};
    };
    return call({.task = worker::Task::Decode, .atLeast = options.atLeast, .atMost = options.atMost}, path, stop, read)
        .value();
}

InventoriedFile Worker::takeInventory(const Path& path, const std::stop_token& stop)
{
    const auto read = [](ByteReader& reader) {
        return InventoriedFile{reader.get<ContentHash>(), Inventory::read(reader)};
    };
    return call({worker::Task::TakeInventory}, path, stop, read).value();
}

/// Nothing if the process died.
std::optional<Bytes> Worker::exchange(ByteView request, std::chrono::milliseconds patience, const std::stop_token& stop)
{
    start();
    std::unique_lock<std::timed_mutex> hugeDecode;
    auto discard = qScopeGuard([this] { m_process.reset(); });

    m_process->channel().send(request);
    std::optional<Bytes> answer = receive(patience, stop);
    while (answer && !answer->empty() && static_cast<Reply>(answer->front()) == Reply::Huge) {
        if (!hugeDecode.owns_lock()) {
            hugeDecode = lockUnlessCancelled(m_hugeDecodes, {stop});
        }
        m_process->channel().send({});
        answer = receive(10 * patience, stop);
    }
    if (answer && !hugeDecode.owns_lock()) { // After a huge decode, ending the process is what returns its memory.
        discard.dismiss();
    }
    return answer;
}

std::optional<Bytes> Worker::receive(std::chrono::milliseconds patience, const std::stop_token& stop)
{
    // Counting ticks, rather than reading a clock, leaves out the time that the machine slept.
    for (std::chrono::milliseconds waited{}; !m_process->channel().waitForMessage(tick); waited += tick) {
        Job{stop}.throwIfCancelled();
        if (waited > patience) {
            throw UnreadableFile(
                QObject::tr("The decoder did not finish this file in time, so it is probably damaged."), false);
        }
    }
    return m_process->channel().receive();
}

} // namespace tinct
