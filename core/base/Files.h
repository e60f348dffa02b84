#pragma once

#include "core/base/Bytes.h"
#include "core/base/Path.h"

#include <functional>
#include <memory>

namespace tinct {

/// Immutable bytes that stay valid as long as any copy of this lives: a mapped file, or a buffer.
class SharedBytes {
public:
    SharedBytes() = default;
    explicit SharedBytes(Bytes bytes);
    SharedBytes(std::shared_ptr<const void> owner, ByteView view);

    [[nodiscard]] ByteView view() const { return m_view; }

private:
    std::shared_ptr<const void> m_owner;
    ByteView m_view;
};

/// All of a regular file. Throws FileError on a read error, and for a folder, a pipe or an empty path. InputFile.h
/// reads a part of a file, or all of it in pieces.
[[nodiscard]] SharedBytes readFile(const Path& path);

/// The hashOf() a regular file's bytes, in bounded memory. Throws as readFile() does.
[[nodiscard]] ContentHash hashOfFile(const Path& path);

/// Maps one of Tinct's own files, or throws FileError. A user's file is never mapped: if it shrank or its disk went
/// away, a signal would end the process, and some FUSE mounts cannot map at all.
[[nodiscard]] SharedBytes mapFile(const Path& path);

/// Whether a program has the file open for writing. The system tells only the file's owner, and only on a local disk.
[[nodiscard]] bool isOpenForWriting(const Path& path);

/// What the name of a file starts with while writeFile() is at work on it.
constexpr std::string_view partialFilePrefix = ".tinct-";

enum class Access { Usual, OwnerOnly };

/// Replaces or creates a regular file, so that after a crash it is either whole or as it was. Throws Error.
void writeFile(const Path& path, ByteView bytes, Access access = Access::Usual);

/// The same for a file too large to hold in memory: `fill` writes into a mapping of `size` zeros.
void writeFile(const Path& path, std::size_t size, const std::function<void(std::span<std::uint8_t>)>& fill,
               Access access = Access::Usual);

/// Creates a folder, and those above it, if it is missing. Only its owner may enter a new one. Throws FileError.
void createPrivateFolder(const Path& path);

/// The files below some folders in a fixed order, hidden ones aside. A path that is a file stands for itself.
[[nodiscard]] std::vector<Path> filesBelow(std::span<const Path> paths);

} // namespace tinct
