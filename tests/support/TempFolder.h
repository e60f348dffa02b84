#pragma once

#include "core/base/Bytes.h"
#include "core/base/Path.h"

#include <QImage>
#include <QTemporaryDir>

namespace tinct::test {

/// A folder that is removed with all that is in it. Names are relative to it, and may include new subfolders.
class TempFolder {
public:
    TempFolder() = default;
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    [[nodiscard]] Path path() const;
    [[nodiscard]] Path operator/(const Path& name) const { return path() / name; }

    Path write(const Path& name, ByteView bytes) const;

    /// Saves in the format that the extension names.
    Path save(const Path& name, const QImage& image, int quality = 90) const;

private:
    QTemporaryDir m_folder;
};

} // namespace tinct::test
