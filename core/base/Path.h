#pragma once

#include <QString>

#include <filesystem>

namespace tinct {

/// Paths are bytes. Qt's file classes lose names that are not UTF-8, so they never see a user's path.
using Path = std::filesystem::path;

/// A path as text, without loss: a byte that is not UTF-8 becomes the lone surrogate U+DC00 + byte (PEP 383).
[[nodiscard]] QString toText(const Path& path);

/// The inverse of toText().
[[nodiscard]] Path toPath(QStringView text);

/// Absolute, without links, dots or a trailing separator. The path need not exist.
[[nodiscard]] Path resolved(const Path& path);

/// Whether `path` is `folder` or lies below it. Both must be resolved.
[[nodiscard]] bool isWithin(const Path& path, const Path& folder);

} // namespace tinct
