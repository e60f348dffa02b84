#pragma once

#include "core/base/Ids.h"

#include <QMenu>

#include <functional>

namespace tinct {

class LibrarySession;

/// "Add to category", with the library's categories and a way to start a new one.
[[nodiscard]] QMenu* makeAddToCategoryMenu(LibrarySession& session, std::function<std::vector<FileId>()> selection,
                                           QWidget* parent);

} // namespace tinct
