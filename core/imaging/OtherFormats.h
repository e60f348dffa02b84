#pragma once

#include "core/base/Bytes.h"

// Picture formats that Tinct knows and cannot decode. Their files are listed as skipped, so that none goes unnoticed.

namespace tinct {

/// The name of such a format, such as "Photoshop", if a file starts like it. Otherwise empty.
[[nodiscard]] QString undecodedFormatOf(ByteView file);

/// Whether a file starts in a way that only such a picture does. Some formats' first bytes are too common to go by
/// alone.
[[nodiscard]] bool hasUndecodedSignature(ByteView file);

/// With its dot, in any case.
[[nodiscard]] bool isUndecodedExtension(const QString& extension);

} // namespace tinct
