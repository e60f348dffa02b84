#pragma once

#include "core/base/Channel.h"

namespace tinct {

enum class Priority { Normal, Background };

/// A helper program with a Channel to it. Unlike a QProcess, it may pass from thread to thread.
class ChildProcess {
public:
    /// Throws FileError if the program cannot be started.
    ChildProcess(const Path& program, Priority priority);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// Kills it, and waits for it unless it is stuck in the kernel.
    ~ChildProcess();

    /// Once its channel has closed: whether it was ended from outside, as the kernel does when memory runs out, and did
    /// not crash.
    [[nodiscard]] bool wasKilled() const;

    [[nodiscard]] Channel& channel() { return *m_channel; }

private:
    int m_id = 0;
    std::optional<Channel> m_channel;
};

} // namespace tinct
