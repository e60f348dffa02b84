#pragma once

#include "core/base/Bytes.h"
#include "core/base/Path.h"
#include "core/imaging/Picture.h"

#include <functional>

namespace tinct {

// Past these limits a file is refused at once.
constexpr std::uint64_t maxPictureBytes = 8'000'000'000;
constexpr std::uint64_t maxPicturePixels = 2'000'000'000;
constexpr std::uint64_t maxPictureSide = 1'000'000;
constexpr std::uint64_t maxDecodeMemory = 20'000'000'000; ///< For formats that cannot be decoded row by row.

struct DecodeOptions {
    /// Bounds on the long side of the result, in pixels. A decoder takes its cheapest way to reach `atLeast`, and the
    /// result is shrunk only if it is over `atMost`. A smaller picture is never enlarged.
    int atLeast = 480;
    int atMost = 640;
    /// Called once before a decode that will hold over 256 MB, so that the caller can let one such run at a time.
    std::function<void()> beforeHugeDecode;
    /// For a picture that somebody is waiting for. The result is the same; only the tiles of a HEIC gain from it.
    bool useAllCores = false;
};

/// Whether a file starts like a picture, be it in a format that we only know by name. Looks at the first 4 kB at most.
[[nodiscard]] bool looksLikePicture(ByteView file);

/// Whether a file is named like a picture, so that its being unreadable is worth reporting.
[[nodiscard]] bool hasPictureExtension(const Path& path);

/// Decodes a file's first frame, whatever its format. Throws Error with the reason, which does not name the file.
[[nodiscard]] Picture decodePicture(ByteView file, const DecodeOptions& options);

/// Decodes a file in this process. Its Error names the file.
[[nodiscard]] Picture readPicture(const Path& path, const DecodeOptions& options);

} // namespace tinct
