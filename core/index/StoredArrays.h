#pragma once

#include "core/base/Bytes.h"

namespace tinct {

/// The array that starts `offset` bytes into a segment, in place. The caller has checked that it fits.
template <Plain T>
[[nodiscard]] std::span<const T> arrayAt(ByteView segment, std::size_t offset, std::size_t count)
{
    return {reinterpret_cast<const T*>(segment.data() + offset), count};
}

/// Sets an element of the array that starts `offset` bytes into a segment.
template <Plain T>
void putAt(std::span<std::uint8_t> segment, std::size_t offset, std::size_t index, const T& value)
{
    std::memcpy(&segment[offset + index * sizeof value], &value, sizeof value);
}

} // namespace tinct
