#include "core/library/workers/WorkerServer.h"

#include "core/base/Channel.h"
#include "core/base/Files.h"
#include "core/imaging/Inventory.h"
#include "core/library/workers/WorkerProtocol.h"

#include <malloc.h>

#include <thread>

namespace tinct::worker {
namespace {

Bytes reply(Reply kind, const QString& reason = {})
{
    ByteWriter writer;
    writer.put(kind);
    writer.putText(reason);
    return writer.take();
}

Bytes answer(const Request& request, const Path& path, const Decoder& decode, Channel& parent)
{
    const SharedBytes file = mapFile(path);
    if (request.task == Task::Identify && !hasPictureExtension(path) && !looksLikePicture(file.view())) {
        return reply(Reply::NotPicture);
    }
    if (request.task == Task::Identify && isOpenForWriting(path)) {
        return reply(Reply::Unavailable,
                     QObject::tr("The file is still being written. It will be indexed once it is whole."));
    }

    ByteWriter writer;
    writer.put(Reply::Done);
    if (request.task == Task::Identify && file.view().size() <= maxPictureBytes) { // A larger one is refused below.
        writer.put(hashOf(file.view()));
        return writer.take();
    }
    if (request.task == Task::TakeInventory) {
        writer.put(hashOf(file.view()));
        takeInventory(file.view()).write(writer);
        return writer.take();
    }
    DecodeOptions options =
        request.task == Task::Extract ? workingDecodeOptions() : DecodeOptions{request.atLeast, request.atMost};
    options.useAllCores = request.task != Task::Extract;
    options.beforeHugeDecode = [&parent] {
        parent.send(reply(Reply::Huge));
        static_cast<void>(parent.receive());
    };
    const Picture picture = decode(file.view(), options);
    if (request.task == Task::Extract) {
        put(writer, extract(picture, request.depth));
    } else {
        writer.put(hashOf(file.view()));
        put(writer, picture); // Last, or growing the message would copy the pixels again.
    }
    return writer.take();
}

} // namespace

void serveParent(const Decoder& decode)
{
    Channel parent = Channel::toParent();
    std::thread([&parent] {
        parent.waitUntilClosed();
        std::_Exit(0);
    }).detach();

    while (const std::optional<Bytes> message = parent.receive()) {
        ByteReader reader(*message, "The request");
        const auto request = reader.get<Request>();
        try {
            parent.send(answer(request, toPath(reader.getText()), decode, parent));
        } catch (const FileError& error) {
            parent.send(reply(Reply::Unavailable, error.cause()));
        } catch (const std::bad_alloc& error) {
            parent.send(reply(Reply::Unavailable, messageOf(error)));
        } catch (const std::exception& error) {
            parent.send(reply(Reply::Refused, messageOf(error)));
        }
        if (request.task == Task::Decode) {
            ::malloc_trim(0); // A window's worker may now sit idle for hours.
        }
    }
    std::_Exit(0);
}

} // namespace tinct::worker
