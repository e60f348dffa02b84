#pragma once

#include "core/base/Bytes.h"
#include "core/base/FileDescriptor.h"

#include <chrono>
#include <optional>

namespace tinct {

/// Whole messages over a socket between a process and its child.
class Channel {
public:
    explicit Channel(FileDescriptor socket);

    /// The child's end of ChildProcess::channel().
    [[nodiscard]] static Channel toParent();

    /// A failure shows in the next receive().
    void send(ByteView message);

    /// Whether receive() has something to say within `patience`.
    [[nodiscard]] bool waitForMessage(std::chrono::milliseconds patience) const;

    /// Nothing if the other end has gone.
    [[nodiscard]] std::optional<Bytes> receive();

    /// Returns when the other end has gone, whatever else this process is doing with the channel.
    void waitUntilClosed() const;

private:
    FileDescriptor m_socket;
};

} // namespace tinct
