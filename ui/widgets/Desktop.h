#pragma once

#include "core/base/Path.h"

class QObject;

namespace tinct {

/// In the program that the desktop has for it.
void openOnDesktop(const Path& path);

/// Opens its folder, with the file selected if the file manager can do that. `context` must live for that long.
void showInFileManager(const Path& path, QObject* context);

} // namespace tinct
