#include "app/cli/Termination.h"

#include "core/catalog/LibraryFiles.h"

#include <unistd.h>

#include <csignal>

namespace tinct::cli {
namespace {

constexpr auto marker = "--checkpoint-after-signal";

const char* libraryToCheckpoint = nullptr;

void runAgain(int signal)
{
    const std::array number{static_cast<char>('0' + signal / 10), static_cast<char>('0' + signal % 10), '\0'};
    ::execl("/proc/self/exe", "tinct-cli", marker, number.data(), libraryToCheckpoint, nullptr);
    ::raise(signal);
}

} // namespace

void checkpointOnTermination(const Path& library)
{
    libraryToCheckpoint = qstrdup(library.c_str()); // Never freed, since a signal may come while the program exits.
    for (const int signal : {SIGTERM, SIGINT, SIGHUP}) {
        if (struct sigaction action = {}; ::sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_DFL) {
            action.sa_handler = runAgain;
            action.sa_flags = static_cast<int>(SA_RESETHAND | SA_NODEFER); // The new run must not find it blocked.
            ::sigaction(signal, &action, nullptr);
        }
    }
}

void finishTermination(std::span<char*> arguments)
{
    if (arguments.size() == 4 && std::string_view(arguments[1]) == marker) {
        catalog::checkpointLibrary(arguments[3]);
        ::raise(QByteArray(arguments[2]).toInt());
    }
}

} // namespace tinct::cli
