#pragma once

#include "core/catalog/FileRecords.h"

/// What the scanner needs of the file system. The system calls are all here.
namespace tinct {

struct DirectoryListing {
    std::uint64_t device = 0;
    std::uint64_t inode = 0;
    std::int64_t identity = 0; ///< See catalog::Directory.
    bool isRemote = false;     ///< Others can change it without this machine being told.
    bool isNfs = false;
    std::int64_t volume = 0; ///< See catalog::Directory.
    std::vector<catalog::FileState> files;
    std::vector<std::string> linkedFiles; ///< Those of `files` that are links or bind mounts.
    std::vector<std::string> subdirectories;
    std::vector<std::string> linkedDirectories;
    std::vector<std::string> brokenLinks;

    [[nodiscard]] bool isEmpty() const { return files.empty() && subdirectories.empty() && linkedDirectories.empty(); }

    /// See catalog::KnownDirectory.
    [[nodiscard]] std::int64_t digest() const;
};

/// Hidden files, trash, and the caches that file servers and other systems leave among photos.
[[nodiscard]] bool isIgnoredName(std::string_view name);

/// The .THM file that a camera writes beside a video or a RAW is a JPEG, but no photo of its own.
[[nodiscard]] bool isCameraThumbnail(std::string_view name);

/// Everything in a directory but ignored names, devices and pipes. A link to a file is listed as that file.
/// Throws FileError if any of it cannot be read.
[[nodiscard]] DirectoryListing listDirectory(const Path& path);

/// DirectoryListing::identity, or 0 if the directory cannot be read.
[[nodiscard]] std::int64_t identityOf(const Path& directory);

/// One file as listDirectory() would give it. Throws FileError.
[[nodiscard]] catalog::FileState fileState(const Path& path);

} // namespace tinct
