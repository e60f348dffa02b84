#include "core/base/ChildProcess.h"

#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <future>
#include <thread>

namespace tinct {
namespace {

/// Ours, with one change. OpenCV links the system's BLAS, and if that is OpenBLAS, then each child would start a thread
/// on every core as it loads.
std::vector<char*> environment()
{
    constexpr std::string_view name = "OPENBLAS_NUM_THREADS=";
    std::vector<char*> variables{const_cast<char*>("OPENBLAS_NUM_THREADS=1")};
    for (char** variable = environ; *variable != nullptr; ++variable) {
        if (!std::string_view(*variable).starts_with(name)) {
            variables.push_back(*variable);
        }
    }
    variables.push_back(nullptr);
    return variables;
}

} // namespace

ChildProcess::ChildProcess(const Path& program, Priority priority)
{
    std::array<int, 2> sockets{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0) {
        throw FileError(program, errno);
    }
    m_channel.emplace(FileDescriptor(sockets[0]));
    const FileDescriptor childsEnd(sockets[1]);

    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, childsEnd.get(), STDIN_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO); // Our own output may be JSON.
    const std::array<char*, 2> arguments{const_cast<char*>(program.c_str()), nullptr};
    const int error = ::posix_spawn(&m_id, program.c_str(), &actions, nullptr, arguments.data(), environment().data());
    ::posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw FileError(program, error);
    }
    if (priority == Priority::Background) {
        ::setpriority(PRIO_PROCESS, m_id, 10);
    }
}

ChildProcess::~ChildProcess()
{
    ::kill(m_id, SIGKILL);
    // A process that is reading from a mount which does not answer may not die until it does.
    std::packaged_task<void()> reap([id = m_id] {
        while (::waitpid(id, nullptr, 0) < 0 && errno == EINTR) {
        }
    });
    const std::future<void> reaped = reap.get_future();
    std::thread(std::move(reap)).detach();
    reaped.wait_for(std::chrono::seconds(2));
}

bool ChildProcess::wasKilled() const
{
    siginfo_t end{};
    while (::waitid(P_PID, m_id, &end, WEXITED | WNOWAIT) < 0 && errno == EINTR) {
    }
    // The kernel and systemd-oomd send SIGKILL, and earlyoom sends SIGTERM first.
    return end.si_code == CLD_KILLED && (end.si_status == SIGKILL || end.si_status == SIGTERM);
}

} // namespace tinct
