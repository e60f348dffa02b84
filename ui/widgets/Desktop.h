#pragma once

#include "core/base/Path.h"

namespace tinct {

class Messages;

/// In the program that the desktop has for it.
void openOnDesktop(const Path& path, Messages& messages);

/// Opens its folder, with the file selected if the file manager can do that.
void showInFileManager(const Path& path, Messages& messages);

} // namespace tinct
