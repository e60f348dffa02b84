#pragma once

#include "core/base/Files.h"
#include "tests/support/library/Unprivileged.h"

namespace tinct::test {

/// While it lives, this thread can change neither a folder nor the files below it.
class ReadOnlyFolder {
public:
    explicit ReadOnlyFolder(Path folder)
        : m_folder(std::move(folder))
    {
        for (const Path& file : filesBelow({&m_folder, 1})) {
            permissions(file, Rights::owner_read);
        }
        permissions(m_folder, Rights::owner_read | Rights::owner_exec);
    }
    ReadOnlyFolder(const ReadOnlyFolder&) = delete;
    ReadOnlyFolder& operator=(const ReadOnlyFolder&) = delete;

    ~ReadOnlyFolder()
    {
        std::error_code ignored;
        permissions(m_folder, Rights::owner_all, ignored);
    }

private:
    using Rights = std::filesystem::perms;

    Unprivileged m_user;
    Path m_folder;
};

} // namespace tinct::test
