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
#include <climits>
#include <optional>

namespace tinct {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view noteEnding = ".trashinfo";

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

/// FAT, CIFS and NFS may show every file as one user's, whoever made it. So a folder is ours if a file that we make in
/// it gets the same owner.
bool isOurs(const Path& folder, uid_t owner)
{
    if (owner == ::geteuid()) {
        return true;
    }
    std::string probe = folder / (std::string(partialFilePrefix) + "XXXXXX");
    const FileDescriptor file(::mkostemp(probe.data(), O_CLOEXEC));
    struct stat status = {};
    const bool isKnown = file.get() >= 0 && ::fstat(file.get(), &status) == 0;
    if (file.get() >= 0) {
        ::unlink(probe.c_str());
    }
    return isKnown && status.st_uid == owner;
}

/// On a disk that others can write to, anyone may have put a link or a folder of their own where our trash belongs.
enum class Links { Followed, Refused };

/// The mode is given at creation, since chmod fails where a file system has no modes.
Path prepared(const Path& trash, Links links)
{
    for (const Path& folder : {trash, trash / "files", trash / "info"}) {
        struct stat status = {};
        if ((::mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST)
            || ::fstatat(AT_FDCWD, folder.c_str(), &status, links == Links::Refused ? AT_SYMLINK_NOFOLLOW : 0) != 0) {
            throw FileError(folder, errno);
        }
        if (!S_ISDIR(status.st_mode)) {
            throw FileError(folder, ENOTDIR);
        }
        if (!isOurs(folder, status.st_uid)) {
            throw Error(QObject::tr("%1 belongs to another user.").arg(toText(folder)));
        }
    }
    return trash;
}

Path trashFor(const Path& folder)
{
    try {
        if (const Path top = topOf(folder); top != topOf(homeTrash())) {
            return trashOfDisk(top);
        }
        std::error_code ignored; // Making the trash itself reports it.
        fs::create_directories(homeTrash().parent_path(), ignored);
        return prepared(homeTrash(), Links::Followed);
    } catch (const Error& error) {
        throw Error(QObject::tr("Its disk has no trash, and none could be made. %1").arg(messageOf(error)));
    }
}

/// A file's name with `suffix` before its extension, in `room` bytes at most. A stem that is too long loses whole
/// characters, since some file systems refuse a name that is not UTF-8.
std::string fittedName(const Path& name, const std::string& suffix, std::size_t room)
{
    constexpr std::size_t longestExtension = 16;
    const std::string extension = name.extension().native().size() <= longestExtension ? name.extension() : Path();
    const std::string_view stem = std::string_view(name.native()).substr(0, name.native().size() - extension.size());
    const auto continuesCharacter = [](char byte) { return (static_cast<std::uint8_t>(byte) & 0xC0U) == 0x80U; };
    std::size_t length = std::min(stem.size(), room - std::min(room - 1, suffix.size() + extension.size()));
    while (length > 1 && length < stem.size() && continuesCharacter(stem[length])) {
        --length;
    }
    return std::string(stem.substr(0, length)) + suffix + extension;
}

Path infoFileOf(const Path& trashed)
{
    return trashHolding(trashed) / "info" / (trashed.filename().native() + std::string(noteEnding));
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
    if (isNameTaken(to)) {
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

/// The escaped path in the trash's note about a file. It is empty if the note is absent or was not written to its end.
QByteArray pathInNote(const Path& trashed)
{
    if (!isNameTaken(infoFileOf(trashed))) {
        return {};
    }
    const SharedBytes bytes = readFile(infoFileOf(trashed));
    return QByteArrayView(bytes.view()).toByteArray().split('\n').value(1).mid(std::ssize("Path=") - 1);
}

bool isNoteAbout(const QByteArray& noted, const Path& original)
{
    // As it is, for a folder on the way may have become a link since; or resolved, as a format 1 record was not.
    return escaped(original).endsWith(noted) || escaped(recordedPlace(original)).endsWith(noted);
}

} // namespace

Path trashOfDisk(const Path& top)
{
    const std::string user = std::to_string(::getuid());
    std::error_code ignored;
    const fs::file_status shared = fs::symlink_status(top / ".Trash", ignored);
    if (fs::is_directory(shared) && (shared.permissions() & fs::perms::sticky_bit) != fs::perms::none) {
        try {
            return prepared(top / ".Trash" / user, Links::Refused);
        } catch (const Error&) { // The specification has us fall back to the other kind.
        }
    }
    return prepared(top / (".Trash-" + user), Links::Refused);
}

Path recordedPlace(const Path& path)
{
    return resolved(path.parent_path()) / path.filename();
}

Path TrashNames::choose(const Path& path)
{
    Path& trash = m_trashOfFolder[path.parent_path()];
    if (trash.empty()) {
        trash = trashFor(resolved(path.parent_path()));
    }
    const long longest = ::pathconf(trash.c_str(), _PC_NAME_MAX); // eCryptfs takes 143 bytes.
    const std::size_t room = (longest > 0 ? std::min<long>(longest, NAME_MAX) : NAME_MAX) - noteEnding.size();
    for (std::string suffix;; suffix = '.' + std::to_string(QRandomGenerator::global()->generate())) {
        Path trashed = trash / "files" / fittedName(path.filename(), suffix, room);
        // Two names that differ in letter case alone are one name on FAT.
        if (!isNameTaken(trashed) && !isNameTaken(infoFileOf(trashed))
            && m_given.insert(toPath(toText(trashed).toCaseFolded())).second) {
            return trashed;
        }
    }
}

void moveToTrash(const Path& path, const Path& trashed)
{
    // A relative path stays right when a removable disk is mounted elsewhere.
    const Path place = recordedPlace(path);
    const std::optional<Path> top = topAbove(trashHolding(trashed));
    const QByteArray info = "[Trash Info]\nPath=" + escaped(top ? place.lexically_relative(*top) : place)
                          + "\nDeletionDate=" + QDateTime::currentDateTime().toString(Qt::ISODate).toLatin1() + '\n';
    if (const int error = tryToMove(place, trashed, info); error != 0) {
        throw Error(QObject::tr("The trash cannot take it: %1.").arg(qt_error_string(error)));
    }
}

bool isInTrash(const Path& trashed, const Path& original)
{
    // Once the trash has been emptied, another file may get the same name there. A note that is absent or empty is one
    // that a power cut has cost, and the record of the move is then all that knows where the file belongs.
    return isNameTaken(trashed) && isNoteAbout(pathInNote(trashed), original);
}

void removeStrayNote(const Path& trashed, const Path& original)
{
    if (!isNameTaken(trashed) && isNoteAbout(pathInNote(trashed), original)) {
        ::unlink(infoFileOf(trashed).c_str());
    }
}

bool isNameTaken(const Path& path)
{
    std::error_code ignored;
    return fs::exists(fs::symlink_status(path, ignored));
}

Path followTrashed(const Path& trashed, const Path& place)
{
    const std::optional<Path> top = topAbove(trashHolding(trashed));
    for (Path folder = place; top && folder.has_relative_path(); folder = folder.parent_path()) {
        const Path there = folder.parent_path() / trashed.lexically_relative(*top);
        if (isNameTaken(there)) {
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
