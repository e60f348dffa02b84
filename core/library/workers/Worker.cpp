#include "core/library/workers/Worker.h"

#include "core/base/Locking.h"
#include "core/library/workers/InventoriedFile.h"

#include <QScopeGuard>

namespace tinct {
namespace {

using worker::Reply;
using worker::Source;
using worker::Task;

constexpr std::chrono::milliseconds tick(20); ///< How soon a cancellation is noticed.

worker::Request requestToDecode(Source source, const DecodeOptions& options)
{
    return {.task = Task::Decode, .source = source, .atLeast = options.atLeast, .atMost = options.atMost};
}

PictureFile getPictureFile(ByteReader& reader)
{
    const auto hash = reader.get<ContentHash>();
    return {worker::getPicture(reader), hash};
}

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
auto Worker::call(const worker::Request& request, const Path& path, ByteView data, const std::stop_token& stop,
                  Read read)
{
    ByteWriter writer;
    writer.put(request);
    writer.putText(toText(path));
    writer.putArray(data);
    const Bytes message = writer.take();
    std::error_code unknown;
    const std::uintmax_t size = std::filesystem::file_size(path, unknown);
    const auto patience = m_options.patience + std::chrono::milliseconds(unknown ? 0 : size / 1000);

    // The first death may have been no fault of this file: the process may have been killed, or harmed by the last.
    std::optional<Bytes> answer = exchange(message, patience, stop);
    if (!answer) {
        answer = exchange(message, patience, stop);
    }
    if (!answer && m_wasKilled) {
        throw UnreadableFile(QObject::tr("The decoder was stopped from outside, probably for lack of memory."),
                             Retry::Sparingly);
    }
    if (!answer) {
        throw UnreadableFile(QObject::tr("The decoder crashed on this file, which is probably damaged."), Retry::Never);
    }
    ByteReader reader(*answer, "The decoder's answer");
    const auto kind = reader.get<Reply>();
    if (kind == Reply::Refused || kind == Reply::Unavailable) {
        throw UnreadableFile(reader.getText(), kind == Reply::Refused ? Retry::Never : Retry::Soon);
    }
    return read(reader);
}

IdentifiedFile Worker::identify(const Path& path, const std::stop_token& stop)
{
    return call({Task::Identify}, path, {}, stop, [](ByteReader& reader) {
        const auto kind = reader.get<worker::FileKind>();
        return kind == worker::FileKind::Picture ? IdentifiedFile{reader.get<ContentHash>()}
                                                 : IdentifiedFile{.isVideo = kind == worker::FileKind::Video};
    });
}

Extraction Worker::extract(const Path& path, IndexDepth depth, const std::stop_token& stop)
{
    return call({Task::Extract, Source::Identified, depth}, path, {}, stop, worker::getExtraction);
}

PictureFile Worker::decodeIdentified(const Path& path, const DecodeOptions& options, const std::stop_token& stop)
{
    return call(requestToDecode(Source::Identified, options), path, {}, stop, getPictureFile);
}

PictureFile Worker::decode(const Path& path, const DecodeOptions& options, const std::stop_token& stop)
{
    return call(requestToDecode(Source::File, options), path, {}, stop, getPictureFile);
}

PictureFile Worker::decodeData(ByteView data, const DecodeOptions& options, const std::stop_token& stop)
{
    return call(requestToDecode(Source::Data, options), {}, data, stop, getPictureFile);
}

InventoriedFile Worker::takeInventory(const Path& path, const std::stop_token& stop)
{
    return call({Task::TakeInventory}, path, {}, stop,
                [](ByteReader& reader) { return InventoriedFile{reader.get<ContentHash>(), Inventory::read(reader)}; });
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
    m_wasKilled = !answer && m_process->wasKilled();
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
                QObject::tr("The decoder did not finish this file in time. Its disk may be slow, or the file damaged."),
                Retry::Sparingly);
        }
    }
    return m_process->channel().receive();
}

} // namespace tinct
