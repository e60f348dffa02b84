#pragma once

#include "core/base/Trash.h"
#include "tests/support/TempFolder.h"

namespace tinct::test {

/// While it lives, this process and its children use a trash of their own.
class OwnTrash {
public:
    OwnTrash() { qputenv(variable, m_home.path().c_str()); }
    OwnTrash(const OwnTrash&) = delete;
    OwnTrash& operator=(const OwnTrash&) = delete;
    ~OwnTrash() { qputenv(variable, m_before); }

    [[nodiscard]] Path path() const { return m_home / "Trash"; }

    /// Puts a file where the trash would be made.
    void makeImpossible() const { m_home.write("Trash", Bytes(1)); }

private:
    static constexpr auto variable = "XDG_DATA_HOME";

    QByteArray m_before = qgetenv(variable);
    TempFolder m_home;
};

/// Moves a file to the trash, and returns its place there.
inline Path trashFile(const Path& path)
{
    Path trashed = TrashNames().choose(path);
    moveToTrash(path, trashed);
    return trashed;
}

} // namespace tinct::test
