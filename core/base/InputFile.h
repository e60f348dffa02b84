#pragma once

#include "core/base/FileDescriptor.h"
#include "core/base/Files.h"

namespace tinct {

/// A regular file that is open for reading. Everything here throws FileError, also if the file turns out shorter than
/// it was when it was opened.
class InputFile {
public:
    /// Refuses a folder, a pipe or a device at once.
    explicit InputFile(const Path& path);

    /// In bytes, when it was opened.
    [[nodiscard]] std::size_t size() const { return m_size; }

    [[nodiscard]] const FileDescriptor& descriptor() const { return m_file; }

    /// The first `count` bytes, or all of a shorter file.
    [[nodiscard]] SharedBytes readStart(std::size_t count) const;

    [[nodiscard]] SharedBytes readAll() const { return readStart(m_size); }

    /// `count` bytes from `offset` on: fewer at the end of the file, and none past it.
    [[nodiscard]] Bytes read(std::size_t offset, std::size_t count) const;

    /// Hands over the whole file in order, in bounded memory. A piece lasts for the call, and all but the last are
    /// equally long.
    void forEachPiece(const std::function<void(ByteView)>& use) const;

    /// The hashOf() all its bytes, in bounded memory.
    [[nodiscard]] ContentHash hash() const;

private:
    void fill(std::span<std::uint8_t> buffer, std::size_t offset) const;

    Path m_path;
    FileDescriptor m_file;
    std::size_t m_size = 0;
};

} // namespace tinct
