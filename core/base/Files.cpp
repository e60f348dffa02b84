#include "core/base/Files.h"

#include "core/base/InputFile.h"

#include <QRandomGenerator>
#include <QScopeGuard>

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/mman.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

namespace tinct {
namespace {

/// Network file systems refuse a lease whenever the server has not granted one, writer or no writer.
constexpr std::array<std::uint32_t, 3> leaseRefusers{NFS_SUPER_MAGIC, CIFS_SUPER_MAGIC, SMB2_SUPER_MAGIC};

std::shared_ptr<std::uint8_t> map(const FileDescriptor& file, const Path& path, std::size_t size, int protection)
{
    if (size == 0) {
        return nullptr;
    }
    void* address = ::mmap(nullptr, size, protection, MAP_SHARED, file.get(), 0);
    if (address == MAP_FAILED) {
        throw FileError(path, errno);
    }
    // A search touches a segment in thousands of places. In huge pages, where the file system has them, that takes
    // hundreds of page faults.
    if (constexpr std::size_t large = 16U << 20U; size >= large) {
        ::madvise(address, size, MADV_HUGEPAGE);
    }
    return {static_cast<std::uint8_t*>(address), [size](std::uint8_t* start) { ::munmap(start, size); }};
}

} // namespace

SharedBytes::SharedBytes(Bytes bytes)
{
    auto owner = std::make_shared<const Bytes>(std::move(bytes));
    m_view = *owner;
    m_owner = std::move(owner);
}

SharedBytes::SharedBytes(std::shared_ptr<const void> owner, ByteView view)
    : m_owner(std::move(owner))
    , m_view(view)
{
}

SharedBytes readFile(const Path& path)
{
    return InputFile(path).readAll();
}

ContentHash hashOfFile(const Path& path)
{
    return InputFile(path).hash();
}

SharedBytes mapFile(const Path& path)
{
    const InputFile file(path);
    const auto mapping = map(file.descriptor(), path, file.size(), PROT_READ);
    return {mapping, {mapping.get(), file.size()}};
}

bool isOpenForWriting(const Path& path)
{
    const FileDescriptor file(path, O_RDONLY | O_NONBLOCK);
    struct statfs system = {};
    if (::fstatfs(file.get(), &system) != 0
        || std::ranges::count(leaseRefusers, static_cast<std::uint32_t>(system.f_type)) > 0) {
        return false;
    }
    // A read lease is refused while there is a writer. One who comes before we close signals us, harmlessly by SIGURG.
    ::fcntl(file.get(), F_SETSIG, SIGURG);
    return ::fcntl(file.get(), F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
}

void writeFile(const Path& path, ByteView bytes, Access access)
{
    writeFile(
        path, bytes.size(), [bytes](std::span<std::uint8_t> out) { std::ranges::copy(bytes, out.begin()); }, access);
}

void writeFile(const Path& path, std::size_t size, const std::function<void(std::span<std::uint8_t>)>& fill,
               Access access)
{
    if (std::error_code ignored;
        exists(symlink_status(path, ignored)) && !is_regular_file(symlink_status(path, ignored))) {
        throw Error(QObject::tr("%1 is a link, a folder or a device, so it was left as it is. Choose another name.")
                        .arg(toText(path)));
    }
    const Path partial = path.parent_path()
                       / (std::string(partialFilePrefix) + std::to_string(QRandomGenerator::system()->generate64()));
    const FileDescriptor file(
        ::open(partial.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, access == Access::Usual ? 0666 : 0600));
    if (file.get() < 0) {
        throw FileError(path, errno);
    }
    auto cleanup = qScopeGuard([&] { ::unlink(partial.c_str()); });

    // Without the blocks in hand, a full disk would be a signal in the middle of `fill`.
    if (const int error = size > 0 ? ::posix_fallocate(file.get(), 0, static_cast<off_t>(size)) : 0; error != 0) {
        throw FileError(path, error);
    }
    fill({map(file, path, size, PROT_READ | PROT_WRITE).get(), size});
    if (::fsync(file.get()) != 0 || ::rename(partial.c_str(), path.c_str()) != 0) {
        throw FileError(path, errno);
    }
    cleanup.dismiss();
}

void createPrivateFolder(const Path& path)
{
    std::error_code error;
    if (std::filesystem::create_directories(path, error)) {
        std::filesystem::permissions(path, std::filesystem::perms::owner_all, error);
    }
    if (error) {
        throw FileError(path, error.value());
    }
}

std::vector<Path> filesBelow(std::span<const Path> paths)
{
    std::vector<Path> files;
    for (const Path& path : paths) {
        std::error_code error;
        if (std::filesystem::is_regular_file(path, error)) {
            files.push_back(path);
            continue;
        }
        const auto first = std::ssize(files);
        for (std::filesystem::recursive_directory_iterator entry(path, error), end; !error && entry != end;
             entry.increment(error)) {
            if (entry->path().filename().native().starts_with('.')) {
                entry.disable_recursion_pending();
            } else if (std::error_code ignored; entry->is_regular_file(ignored)) {
                files.push_back(entry->path());
            }
        }
        if (error) {
            throw FileError(path, error.value());
        }
        std::sort(files.begin() + first, files.end());
    }
    return files;
}

} // namespace tinct
