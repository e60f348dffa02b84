#include "tests/support/TempFolder.h"

#include <QBuffer>

#include <fstream>

namespace tinct::test {

TempFolder::~TempFolder()
{
    std::error_code ignored;
    std::filesystem::remove_all(path(), ignored); // QTemporaryDir would leave names that are not UTF-8.
    m_folder.setAutoRemove(false);
}

Path TempFolder::path() const
{
    return resolved(toPath(m_folder.path()));
}

Path TempFolder::write(const Path& name, ByteView bytes) const
{
    const Path file = path() / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary).write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    return file;
}

Path TempFolder::save(const Path& name, const QImage& image, int quality) const
{
    QBuffer buffer;
    if (!image.save(&buffer, name.extension().c_str() + 1, quality)) {
        qFatal("Cannot encode %s", name.c_str());
    }
    return write(name, bytesOf(buffer.data()));
}

} // namespace tinct::test
