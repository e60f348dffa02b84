#include "core/base/InputFile.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>

namespace tinct {

InputFile::InputFile(const Path& path)
    : m_path(path)
    , m_file(path, O_RDONLY | O_NONBLOCK | O_NOCTTY) // Opening a named pipe would wait for a writer.
{
    struct stat status = {};
    if (::fstat(m_file.get(), &status) != 0) {
        throw FileError(path, errno);
    }
    if (S_ISDIR(status.st_mode)) {
        throw FileError(path, EISDIR);
    }
    if (!S_ISREG(status.st_mode)) {
        throw FileError(path, QObject::tr("This is a pipe or a device. Save its data as a file, and use that."));
    }
    m_size = static_cast<std::size_t>(status.st_size);
}

SharedBytes InputFile::readStart(std::size_t count) const
{
    count = std::min(count, m_size);
    // A vector would first be filled with zeros, which costs half as much again as reading a cached file.
    const std::shared_ptr<void> buffer(::operator new(count), [](void* memory) { ::operator delete(memory); });
    const std::span bytes(static_cast<std::uint8_t*>(buffer.get()), count);
    fill(bytes, 0);
    return {buffer, bytes};
}

Bytes InputFile::read(std::size_t offset, std::size_t count) const
{
    Bytes bytes(std::min(count, m_size - std::min(offset, m_size)));
    fill(bytes, offset);
    return bytes;
}

void InputFile::forEachPiece(const std::function<void(ByteView)>& use) const
{
    constexpr std::size_t pieceSize = 1U << 20U;
    Bytes buffer(std::min(pieceSize, m_size));
    for (std::size_t offset = 0; offset < m_size; offset += pieceSize) {
        const std::span piece(buffer.data(), std::min(pieceSize, m_size - offset));
        fill(piece, offset);
        use(piece);
    }
}

ContentHash InputFile::hash() const
{
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
    if (XXH3_128bits_reset(state.get()) != XXH_OK) {
        throw std::bad_alloc();
    }
    forEachPiece([&](ByteView piece) { XXH3_128bits_update(state.get(), piece.data(), piece.size()); });
    const XXH128_hash_t digest = XXH3_128bits_digest(state.get());
    return {digest.high64, digest.low64};
}

void InputFile::fill(std::span<std::uint8_t> buffer, std::size_t offset) const
{
    while (!buffer.empty()) {
        const ssize_t count = ::pread(m_file.get(), buffer.data(), buffer.size(), static_cast<off_t>(offset));
        if (count > 0) {
            buffer = buffer.subspan(count);
            offset += count;
        } else if (count == 0) {
            throw FileError(m_path, QObject::tr("The file became shorter while it was being read."));
        } else if (errno != EINTR) {
            throw FileError(m_path, errno);
        }
    }
}

} // namespace tinct
