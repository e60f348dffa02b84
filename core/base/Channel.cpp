#include "core/base/Channel.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace tinct {
namespace {

/// Repeats send() or recv() until `size` bytes have gone through.
template <typename Byte, typename Call>
bool transfer(Call call, int socket, Byte* data, std::size_t size)
{
    while (size > 0) {
        const ssize_t count = call(socket, data, size, MSG_NOSIGNAL);
        if (count > 0) {
            data += count;
            size -= count;
        } else if (count == 0 || errno != EINTR) {
            return false;
        }
    }
    return true;
}

} // namespace

Channel::Channel(FileDescriptor socket)
    : m_socket(std::move(socket))
{
}

Channel Channel::toParent()
{
    return Channel(FileDescriptor(STDIN_FILENO));
}

void Channel::send(ByteView message)
{
    const std::array header{static_cast<std::uint32_t>(message.size())};
    if (transfer(::send, m_socket.get(), bytesOf(header).data(), sizeof(header))) {
        transfer(::send, m_socket.get(), message.data(), message.size());
    }
}

bool Channel::waitForMessage(std::chrono::milliseconds patience) const
{
    pollfd wanted{m_socket.get(), POLLIN, 0};
    return ::poll(&wanted, 1, static_cast<int>(patience.count())) > 0;
}

std::optional<Bytes> Channel::receive()
{
    std::uint32_t size = 0;
    if (!transfer(::recv, m_socket.get(), reinterpret_cast<std::uint8_t*>(&size), sizeof(size))) {
        return std::nullopt;
    }
    Bytes message(size);
    return transfer(::recv, m_socket.get(), message.data(), size) ? std::optional(std::move(message)) : std::nullopt;
}

void Channel::waitUntilClosed() const
{
    for (pollfd wanted{m_socket.get(), POLLRDHUP, 0}; ::poll(&wanted, 1, -1) <= 0;) {
    }
}

} // namespace tinct
