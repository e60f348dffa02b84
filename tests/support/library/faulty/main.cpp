// A worker whose decoder misbehaves on files that end in certain words.

#include "core/base/Error.h"
#include "core/base/FileDescriptor.h"
#include "core/library/workers/WorkerServer.h"

#include <QCoreApplication>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/prctl.h>

#include <csignal>
#include <thread>

using namespace tinct;

namespace {

Picture decodeBadly(ByteView file, const DecodeOptions& options)
{
    const std::string_view text(reinterpret_cast<const char*>(file.data()), file.size());
    if (text.ends_with("crash")) {
        std::signal(SIGSEGV, SIG_DFL); // The sanitizers would report it.
        ::prctl(PR_SET_DUMPABLE, 0);
        std::raise(SIGSEGV);
    } else if (text.ends_with("killed")) {
        std::raise(SIGKILL);
    } else if (text.ends_with("hang")) {
        std::this_thread::sleep_for(std::chrono::hours(1));
    } else if (text.ends_with("memory")) {
        return decodePicture(file, {.beforeHugeDecode = [] { throw std::bad_alloc(); }});
    } else if (text.ends_with("huge")) {
        options.beforeHugeDecode();
        const FileDescriptor shared(qgetenv("HUGE_DECODE_LOCK").toStdString(), O_RDONLY);
        if (::flock(shared.get(), LOCK_EX | LOCK_NB) != 0) {
            throw Error("Two huge decodes ran at once.");
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    return decodePicture(file, options);
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    worker::serveParent(decodeBadly);
}
