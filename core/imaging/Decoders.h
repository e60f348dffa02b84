#pragma once

#include "core/base/Error.h"
#include "core/imaging/Decode.h"
#include "core/imaging/Srgb.h"
#include "core/imaging/metadata/PhotoMetadata.h"

// What the decoders of this folder have in common. Other folders use Decode.h.

namespace tinct {

/// A picture that is already small, but otherwise as its file stores it.
struct Decoded {
    QString format;
    QImage pixels; ///< As from a Shrinker, and within DecodeOptions::atMost.
    QSize size;    ///< The full size, before the orientation is applied.
    ColorEncoding color;
    PhotoMetadata metadata;
    bool damaged = false;
    double readShare = 1; ///< The part of the height, from the top, that the file holds.
};

[[nodiscard]] Decoded decodeJpeg(ByteView file, const DecodeOptions& options);
[[nodiscard]] Decoded decodePng(ByteView file, const DecodeOptions& options);
[[nodiscard]] Decoded decodeWebp(ByteView file, const DecodeOptions& options);
[[nodiscard]] Decoded decodeBmp(ByteView file, const DecodeOptions& options);
[[nodiscard]] Decoded decodeTga(ByteView file, const DecodeOptions& options);
[[nodiscard]] Decoded decodeWithQt(ByteView file, const QString& format, const DecodeOptions& options);

[[nodiscard]] int countGifFrames(ByteView file);

/// A size from a file's header. Throws Error if it is empty or past our limits.
[[nodiscard]] QSize checkedSize(std::uint64_t width, std::uint64_t height);

/// A decoder calls this before it holds `bytes`. Waits for its turn if they are many, and throws Error if too many.
void reserveMemory(std::uint64_t bytes, const DecodeOptions& options);

/// Throws std::bad_alloc unless a library got the memory that it needed. Unlike an Error, that has the file tried
/// again.
inline void checkMemory(bool sufficed)
{
    if (!sufficed) {
        throw std::bad_alloc();
    }
}

[[nodiscard]] inline std::uint64_t areaOf(QSize size)
{
    return std::uint64_t(size.width()) * std::uint64_t(size.height());
}

/// The error for a file that a library gave up on. `detail` is the library's own message, if it has one.
[[nodiscard]] Error unreadable(const QString& format, const QString& detail = {});

} // namespace tinct
