#include "core/base/Trash.h"

#include "core/base/FileDescriptor.h"
#include "core/base/Files.h"

#include <QDateTime>
#include <QRandomGenerator>
#include <QStandardPaths>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <optional>

namespace tinct {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longestName = 220; ///< Leaves room for a number and ".trashinfo" in 255 bytes.

Path homeTrash()
{
    return toPath(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)) / "Trash";
}

/// Where the disk that holds a path is mounted. The path need not exist.
Path topOf(const Path& path)
{
    const auto statusOf = [](const Path& folder) {
        struct statx status = {};
        ::statx(AT_FDCWD, folder.c_str(), 0, STATX_TYPE, &status);
        return status;
    };
    Path top = resolved(path);
    for (; top.has_relative_path(); top = top.parent_path()) {
        const auto own = statusOf(top);
        const auto above = statusOf(top.parent_path());
        // A Btrfs subvolume is no mount, but has a device of its own, and nothing can be renamed out of it.
        const bool isOtherDevice = own.stx_dev_major != above.stx_dev_major || own.stx_dev_minor != above.stx_dev_minor;
        if (own.stx_mask != 0 && ((own.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0 || isOtherDevice)) {
            break;
        }
    }
    return top;
}

/// Where the disk of a trash was mounted. Nothing for the trash at home.
std::optional<Path> topAbove(const Path& trash)
{
    if (trash.parent_path().filename() == ".Trash") {
        return trash.parent_path().parent_path();
    }
    return trash.filename().native().starts_with(".Trash-") ? std::optional(trash.parent_path()) : std::nullopt;
}

Path withSubfolders(const Path& trash)
{
    for (const Path& folder : {trash, trash / "files", trash / "info"}) {
        createPrivateFolder(folder);
    }
    return trash;
}

Path infoFileOf(const Path& trashed)
{
    return trashHolding(trashed) / "info" / (trashed.filename().native() + ".trashinfo");
}

QByteArray escaped(const Path& path)
{
    return QByteArray::fromStdString(path.native()).toPercentEncoding("/");
}

/// Returns 0 or the error number.
int renameWithoutReplacing(const Path& from, const Path& to)
{
    if (::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) {
        return 0;
    }
    if (errno != EINVAL) { // Which is how NFS and FUSE refuse the flag.
        return errno;
    }
    if (std::error_code ignored; fs::exists(fs::symlink_status(to, ignored))) {
        return EEXIST;
    }
    return ::rename(from.c_str(), to.c_str()) == 0 ? 0 : errno;
}

/// Returns 0 or the error number. The info file comes first, and reserves the name.
int tryToMove(const Path& path, const Path& trashed, const QByteArray& info)
{
    const Path infoFile = infoFileOf(trashed);
    const FileDescriptor file(::open(infoFile.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    if (file.get() < 0) {
        return errno;
    }
    const bool isWritten = ::write(file.get(), info.constData(), info.size()) == info.size();
    const int error = isWritten ? renameWithoutReplacing(path, trashed) : ENOSPC;
    if (error != 0) {
        ::unlink(infoFile.c_str());
    }
    return error;
}

/// `recorded` is the path that a file manager will put the file back to.
Path moveInto(const Path& trash, const Path& path, const Path& recorded)
{
    const QByteArray info = "[Trash Info]\nPath=" + escaped(recorded)
                          + "\nDeletionDate=" + QDateTime::currentDateTime().toString(Qt::ISODate).toLatin1() + '\n';
    const std::string whole = path.filename();
    const std::string name = whole.substr(whole.size() - std::min(whole.size(), longestName));
    for (Path trashed = trash / "files" / name;;) {
        const int error = tryToMove(path, trashed, info);
        if (error == 0) {
            return trashed;
        }
        if (error != EEXIST) {
            throw Error(QObject::tr("The trash cannot take it: %1.").arg(qt_error_string(error)));
        }
        trashed.replace_filename(std::to_string(QRandomGenerator::global()->generate()) + '-' + name);
    }
}

} // namespace

Path trashOfDisk(const Path& top)
{
    const std::string user = std::to_string(::getuid());
    std::error_code ignored;
    const fs::file_status shared = fs::symlink_status(top / ".Trash", ignored);
    const bool isShared = fs::is_directory(shared) && (shared.permissions() & fs::perms::sticky_bit) != fs::perms::none;
    const Path trash = isShared ? top / ".Trash" / user : top / (".Trash-" + user);
    if (fs::is_symlink(fs::symlink_status(trash, ignored))) { // Anyone may have put it there, pointing anywhere.
        throw FileError(trash, ELOOP);
    }
    return withSubfolders(trash);
}

Path recordedPlace(const Path& path)
{
    return resolved(path.parent_path()) / path.filename();
}

Path moveToTrash(const Path& path)
{
    const Path place = recordedPlace(path);
    const Path top = topOf(place.parent_path());
    const bool isAtHome = top == topOf(homeTrash());
    Path trash;
    try {
        trash = isAtHome ? withSubfolders(homeTrash()) : trashOfDisk(top);
    } catch (const FileError& error) {
        throw Error(QObject::tr("Its disk has no trash, and none could be made. %1").arg(messageOf(error)));
    }
    // A relative path stays right when a removable disk is mounted elsewhere.
    return moveInto(trash, place, isAtHome ? place : place.lexically_relative(top));
}

bool isInTrash(const Path& trashed, const Path& original)
{
    std::error_code ignored;
    if (!fs::exists(fs::symlink_status(trashed, ignored)) || !fs::exists(infoFileOf(trashed), ignored)) {
        return false;
    }
    // Once the trash has been emptied, another file may get the same name there.
    const SharedBytes bytes = mapFile(infoFileOf(trashed));
    const QByteArray info = QByteArrayView(bytes.view()).toByteArray();
    const QByteArray recorded = info.split('\n').value(1).mid(std::ssize("Path=") - 1);
    // As it is, for a folder on the way may have become a link since; or resolved, as a format 1 record was not.
    return !recorded.isEmpty()
        && (escaped(original).endsWith(recorded) || escaped(recordedPlace(original)).endsWith(recorded));
}

Path followTrashed(const Path& trashed, const Path& place)
{
    const std::optional<Path> top = topAbove(trashHolding(trashed));
    for (Path folder = place; top && folder.has_relative_path(); folder = folder.parent_path()) {
        const Path there = folder.parent_path() / trashed.lexically_relative(*top);
        if (std::error_code ignored; fs::exists(fs::symlink_status(there, ignored))) {
            return there;
        }
    }
    return trashed;
}

bool canReachTrash(const Path& trash)
{
    const std::optional<Path> top = topAbove(trash);
    std::error_code ignored;
    return fs::status_known(fs::status(trash / "files", ignored)) && (!top || topOf(*top) == *top);
}

void restoreFromTrash(const Path& trashed, const Path& place)
{
    std::error_code ignored; // The rename reports it.
    fs::create_directories(place.parent_path(), ignored);
    switch (const int error = renameWithoutReplacing(trashed, place)) {
    case 0:
        ::unlink(infoFileOf(trashed).c_str());
        return;
    case EEXIST:
        throw Error(QObject::tr("Another file has its name now. Rename that one, and try again."));
    case EXDEV:
        throw Error(QObject::tr("Its folder is on another disk now. A file manager can move it there from the trash."));
    default:
        throw FileError(place, error);
    }
}

Path trashHolding(const Path& trashed)
{
    return trashed.parent_path().parent_path();
}

} // namespace tinct
