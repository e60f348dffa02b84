#include "core/library/indexing/DirectoryListing.h"

#include "core/base/FileDescriptor.h"

#include <dirent.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/vfs.h>

#include <algorithm>
#include <array>
#include <bit>

namespace tinct {
namespace {

using Status = struct statx;

struct FileSystem {
    bool isRemote = false;
    bool keepsInodes = true; ///< Others number their files anew at each mount.
    bool isNfs = false;
    std::int64_t volume = 0;
};

std::int64_t mix(std::initializer_list<std::uint64_t> values)
{
    return static_cast<std::int64_t>(hashOf(bytesOf(values)).low | 1U);
}

FileSystem fileSystemOf(const Path& path)
{
    constexpr std::array<std::uint32_t, 4> shared{CIFS_SUPER_MAGIC, SMB2_SUPER_MAGIC, FUSE_SUPER_MAGIC, V9FS_MAGIC};
    struct statfs status = {};
    if (::statfs(path.c_str(), &status) != 0) {
        throw FileError(path, errno);
    }
    const auto type = static_cast<std::uint32_t>(status.f_type);
    const bool isShared = std::ranges::count(shared, type) > 0;
    return {isShared || type == NFS_SUPER_MAGIC || type == CEPH_SUPER_MAGIC,
            !isShared && type != MSDOS_SUPER_MAGIC && type != EXFAT_SUPER_MAGIC, type == NFS_SUPER_MAGIC,
            mix({type, std::bit_cast<std::uint64_t>(status.f_fsid)})};
}

bool readStatus(int directory, const char* name, int flags, Status& status)
{
    return ::statx(directory, name, flags | AT_NO_AUTOMOUNT, STATX_BASIC_STATS | STATX_BTIME, &status) == 0;
}

std::uint64_t nanoseconds(const statx_timestamp& time)
{
    return static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000U + time.tv_nsec;
}

/// Inode numbers are reused at once, so the birth time is needed to tell a new file from a moved one.
std::uint64_t birthOf(const Status& status)
{
    return (status.stx_mask & STATX_BTIME) != 0 ? nanoseconds(status.stx_btime) : 0;
}

catalog::FileState stateOf(std::string name, const Status& status, const FileSystem& system)
{
    const std::uint64_t inode = system.keepsInodes ? status.stx_ino : 0;
    const std::uint64_t modified = nanoseconds(status.stx_mtime);
    // The change time catches what the others miss: an edit that restores the date, or two files swapping names.
    const std::int64_t stamp =
        mix({hashOf(bytesOf(name)).low, status.stx_size, modified, nanoseconds(status.stx_ctime), inode});
    return {std::move(name), static_cast<std::int64_t>(status.stx_size), status.stx_mtime.tv_sec, stamp,
            system.keepsInodes ? mix({inode, birthOf(status), status.stx_size, modified}) : 0};
}

void addEntry(DirectoryListing& listing, int directory, const dirent& entry, const Path& path, const FileSystem& system)
{
    if (entry.d_type == DT_DIR) {
        listing.subdirectories.emplace_back(entry.d_name);
        return;
    }
    Status status;
    if (!readStatus(directory, entry.d_name, AT_SYMLINK_NOFOLLOW, status)) {
        if (errno == ENOENT) {
            return;
        }
        throw FileError(path, errno);
    }
    const bool isLink = S_ISLNK(status.stx_mode);
    if (isLink && !readStatus(directory, entry.d_name, 0, status)) {
        listing.brokenLinks.emplace_back(entry.d_name);
    } else if (S_ISDIR(status.stx_mode)) {
        (isLink ? listing.linkedDirectories : listing.subdirectories).emplace_back(entry.d_name);
    } else if (S_ISREG(status.stx_mode)) {
        listing.files.push_back(stateOf(entry.d_name, status, system));
        if (isLink || (status.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0) {
            listing.linkedFiles.emplace_back(entry.d_name);
        }
    }
}

} // namespace

std::int64_t DirectoryListing::digest() const
{
    std::int64_t digest = 0;
    for (const catalog::FileState& file : files) {
        digest ^= file.stamp;
    }
    return digest;
}

bool isCameraThumbnail(std::string_view name)
{
    return QLatin1String(name.data(), std::ssize(name)).endsWith(QLatin1String(".thm"), Qt::CaseInsensitive);
}

bool isIgnoredName(std::string_view name)
{
    constexpr std::array<std::string_view, 11> names{
        "@eaDir",       "@Recycle", "@Recently-Snapshot",        "#recycle",   "#snapshot", "$RECYCLE.BIN",
        "$Recycle.Bin", "RECYCLER", "System Volume Information", "lost+found", "__MACOSX"};
    return name.starts_with('.') || std::ranges::count(names, name) > 0;
}

DirectoryListing listDirectory(const Path& path)
{
    const std::unique_ptr<DIR, decltype([](DIR* open) { ::closedir(open); })> stream(::opendir(path.c_str()));
    Status status;
    if (!stream || !readStatus(::dirfd(stream.get()), "", AT_EMPTY_PATH, status)) {
        throw FileError(path, errno);
    }
    const FileSystem system = fileSystemOf(path);
    DirectoryListing listing{makedev(status.stx_dev_major, status.stx_dev_minor),
                             status.stx_ino,
                             system.keepsInodes && birthOf(status) != 0 ? mix({status.stx_ino, birthOf(status)}) : 0,
                             system.isRemote,
                             system.isNfs,
                             system.volume};
    while (true) {
        errno = 0;
        const dirent* entry = ::readdir(stream.get());
        if (entry == nullptr) {
            break;
        }
        if (!isIgnoredName(entry->d_name)) {
            addEntry(listing, ::dirfd(stream.get()), *entry, path, system);
        }
    }
    if (errno != 0) {
        throw FileError(path, errno);
    }
    return listing;
}

std::int64_t identityOf(const Path& directory)
{
    try {
        return listDirectory(directory).identity;
    } catch (const FileError&) {
        return 0;
    }
}

catalog::FileState fileState(const Path& path)
{
    Status status;
    if (!readStatus(AT_FDCWD, path.c_str(), 0, status)) {
        throw FileError(path, errno);
    }
    return stateOf(path.filename(), status, fileSystemOf(path.parent_path()));
}

} // namespace tinct
