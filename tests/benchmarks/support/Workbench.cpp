#include "tests/benchmarks/support/Workbench.h"

#include "core/base/Files.h"
#include "tests/benchmarks/support/SyntheticLibrary.h"

#include <QBuffer>
#include <QCoreApplication>

#include <fstream>

namespace tinct::test {

Workbench::Workbench(Path data, Path work, std::size_t size)
    : m_data(std::move(data))
    , m_work(std::move(work))
    , m_size(size)
    , m_cameraFiles(filesBelow(std::array{m_data / "camera"}))
{
}

Path Workbench::library() const
{
    const Path folder = scratch("library-" + std::to_string(m_size));
    if (!exists(folder)) {
        constexpr std::size_t mostWithFullThumbnails = 200'000; // Beyond that they take more disk than they teach.
        Library library(folder);
        PhotoPool(data("train"))
            .fill(library,
                  {.photos = m_size, .duplicateShare = 0.1, .withTinyThumbnails = m_size > mostWithFullThumbnails});
    }
    return folder;
}

Library& Workbench::open()
{
    if (!m_open) {
        m_open = std::make_unique<Library>(library());
    }
    return *m_open;
}

Path Workbench::files() const
{
    const Path folder = scratch("files-" + std::to_string(m_size));
    if (!exists(folder)) {
        QImage pixels(2, 2, QImage::Format_RGB32);
        pixels.fill(Qt::red);
        QBuffer photo;
        pixels.save(&photo, "PNG");
        for (std::size_t number = 0; number < m_size; ++number) {
            const Path parent = folder / "photos" / std::to_string(number / 10'000) / std::to_string(number / 200);
            create_directories(parent);
            std::ofstream(parent / ("IMG_20240101_" + std::to_string(number) + ".png")) << photo.data().toStdString();
        }
    }
    return folder;
}

Cost Workbench::cliIn(const Path& library, Words words)
{
    words.insert(words.begin(),
                 {toPath(QCoreApplication::applicationDirPath()) / "../bin/tinct-cli", "--library", library});
    return costOf(words);
}

} // namespace tinct::test
