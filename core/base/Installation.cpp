#include "core/base/Installation.h"

#include <QStandardPaths>

namespace tinct {
namespace {

/// Programs are one folder below the prefix, and helpers are in TINCT_HELPER_DIR.
const Path& prefix()
{
    static const Path path = [] {
        const Path folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
        return folder.native().ends_with(TINCT_HELPER_DIR) ? folder.parent_path().parent_path() : folder.parent_path();
    }();
    return path;
}

} // namespace

QString version()
{
    return QStringLiteral(TINCT_VERSION);
}

Path resourcePath(std::string_view name)
{
    return prefix() / TINCT_DATA_DIR / name;
}

Path helperPath(std::string_view name)
{
    return prefix() / TINCT_HELPER_DIR / name;
}

Path defaultLibraryPath()
{
    return toPath(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)) / "tinct" / "library";
}

} // namespace tinct
