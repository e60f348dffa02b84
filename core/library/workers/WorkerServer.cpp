#include "core/library/workers/WorkerServer.h"

#include "core/base/Channel.h"
#include "core/base/InputFile.h"
#include "core/imaging/Inventory.h"
#include "core/library/workers/Videos.h"
#include "core/library/workers/WorkerProtocol.h"

#include <malloc.h>

#include <thread>

namespace tinct::worker {
namespace {

constexpr std::size_t signatureBytes = 4096;       ///< All that looksLikePicture() looks at.
constexpr std::size_t hugeFileBytes = 256'000'000; ///< As for DecodeOptions::beforeHugeDecode.

Bytes reply(Reply kind, const QString& reason = {})
{
    ByteWriter writer;
    writer.put(kind);
    writer.putText(reason);
    return writer.take();
}

/// Answers one request after another.
class Server {
public:
    Server(const Decoder& decode, Channel& parent)
        : m_decode(decode)
        , m_parent(parent)
    {
    }

    Bytes answer(const Request& request, const Path& path, ByteView data)
    {
        std::optional<Identified> identified = std::exchange(m_identified, {});
        if (request.source == Source::Data) {
            return examine(request, data);
        }
        if (request.source == Source::Identified && identified && identified->path == path) {
            return examine(request, identified->bytes.view());
        }
        identified.reset(); // Its memory is wanted for the next file.
        return request.task == Task::Identify ? identify(path) : examine(request, readWhole(path).view());
    }

private:
    struct Identified {
        Path path;
        SharedBytes bytes;
    };

    Bytes identify(const Path& path)
    {
        const InputFile file(path);
        const SharedBytes start = file.readStart(signatureBytes);
        ByteWriter writer;
        writer.put(Reply::Done);
        if (!hasPictureExtension(path) && !looksLikePicture(start.view())) {
            writer.put(isVideo(path, start.view()) ? FileKind::Video : FileKind::Other);
            return writer.take();
        }
        if (isOpenForWriting(path)) {
            return reply(Reply::Unavailable,
                         QObject::tr("The file is still being written. It will be indexed once it is whole."));
        }
        writer.put(FileKind::Picture);
        if (file.size() > hugeFileBytes) { // It is held in memory only in its turn, and only if it is new.
            checkHugeFile(file);
            writer.put(file.hash());
        } else {
            m_identified = {path, file.readAll()};
            writer.put(hashOf(m_identified->bytes.view()));
        }
        return writer.take();
    }

    SharedBytes readWhole(const Path& path)
    {
        const InputFile file(path);
        if (file.size() > hugeFileBytes) {
            checkHugeFile(file);
            waitForTurn();
        }
        return file.readAll();
    }

    /// Refuses what would be read for minutes only to be refused then.
    static void checkHugeFile(const InputFile& file)
    {
        if (!looksLikePicture(file.readStart(signatureBytes).view())) {
            throw Error(QObject::tr("The file is not a picture in a format that Tinct reads."));
        }
        if (file.size() > maxPictureBytes) {
            throw Error(
                QObject::tr("The file is over the limit of %1 GB. Use a smaller copy.").arg(maxPictureBytes / 1e9));
        }
    }

    Bytes examine(const Request& request, ByteView file)
    {
        ByteWriter writer;
        writer.put(Reply::Done);
        if (request.task == Task::TakeInventory) {
            writer.put(hashOf(file));
            takeInventory(file).write(writer);
            return writer.take();
        }
        DecodeOptions options =
            request.task == Task::Extract ? workingDecodeOptions() : DecodeOptions{request.atLeast, request.atMost};
        options.useAllCores = request.task != Task::Extract;
        options.beforeHugeDecode = [this] { waitForTurn(); };
        const Picture picture = m_decode(file, options);
        if (request.task == Task::Extract) {
            put(writer, extract(picture, request.depth));
        } else {
            writer.put(hashOf(file));
            put(writer, picture); // Last, or growing the message would copy the pixels again.
        }
        return writer.take();
    }

    void waitForTurn()
    {
        m_parent.send(reply(Reply::Huge));
        static_cast<void>(m_parent.receive());
    }

    const Decoder& m_decode;
    Channel& m_parent;
    std::optional<Identified> m_identified; ///< Kept for one request, so that a photo is read once.
};

} // namespace

void serveParent(const Decoder& decode)
{
    // Left to itself, malloc hands each photo's memory back to the kernel, and the page faults for the next one then
    // cost 7% of indexing. The first figure is the most that glibc accepts.
    ::mallopt(M_MMAP_THRESHOLD, 32 << 20);
    ::mallopt(M_TRIM_THRESHOLD, 64 << 20);

    Channel parent = Channel::toParent();
    std::thread([&parent] {
        parent.waitUntilClosed();
        std::_Exit(0);
    }).detach();

    Server server(decode, parent);
    while (const std::optional<Bytes> message = parent.receive()) {
        ByteReader reader(*message, "The request");
        const auto request = reader.get<Request>();
        const Path path = toPath(reader.getText());
        try {
            parent.send(server.answer(request, path, reader.viewArray<std::uint8_t>()));
        } catch (const FileError& error) {
            parent.send(reply(Reply::Unavailable, error.cause()));
        } catch (const std::bad_alloc& error) {
            parent.send(reply(Reply::Unavailable, messageOf(error)));
        } catch (const std::exception& error) {
            parent.send(reply(Reply::Refused, messageOf(error)));
        }
        if (request.task == Task::Decode || request.task == Task::TakeInventory) {
            ::malloc_trim(0); // A window's worker may now sit idle for hours.
        }
    }
    std::_Exit(0);
}

} // namespace tinct::worker
