#pragma once

#include "core/base/Bytes.h"

#include <string_view>

namespace tinct {

using std::string_view_literals::operator""sv; // Signatures contain zeros.

[[nodiscard]] inline std::string_view textOf(ByteView bytes)
{
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

[[nodiscard]] inline Bytes copyOf(ByteView bytes)
{
    return {bytes.begin(), bytes.end()};
}

[[nodiscard]] inline bool startsWith(ByteView bytes, std::string_view signature, std::size_t offset = 0)
{
    return offset <= bytes.size() && textOf(bytes).substr(offset).starts_with(signature);
}

[[nodiscard]] inline bool contains(ByteView bytes, std::string_view signature)
{
    return textOf(bytes).find(signature) != std::string_view::npos;
}

enum class Container { Unknown, Jpeg, Png, Tiff, Webp, Heic, Avif, JpegXl, Jpeg2000, Raw, Gif, Bmp, Netpbm, Tga, Ico };

/// What a file's first 4 kB say that it is. Many RAW files say TIFF.
[[nodiscard]] Container containerOf(ByteView file);

} // namespace tinct
