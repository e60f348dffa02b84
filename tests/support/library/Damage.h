#pragma once

#include "core/base/Files.h"

#include <algorithm>
#include <fstream>
#include <map>

namespace tinct::test {

/// Writes into a file without replacing it, as a failing disk or a careless program does.
inline void overwrite(const Path& file, std::size_t offset, ByteView bytes)
{
    std::fstream stream(file, std::ios::in | std::ios::out | std::ios::binary);
    stream.seekp(static_cast<std::streamoff>(offset))
        .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
}

inline void flipBit(const Path& file, std::size_t offset)
{
    const std::array flipped{static_cast<std::uint8_t>(mapFile(file).view()[offset] ^ 4U)};
    overwrite(file, offset, flipped);
}

/// The offset of the first place where a file holds these bytes, or else its size.
inline std::size_t offsetOf(ByteView bytes, const Path& file)
{
    const SharedBytes all = mapFile(file);
    return std::ranges::search(all.view(), bytes).begin() - all.view().begin();
}

/// Of everything below a folder, hidden files included.
inline std::map<Path, ContentHash> hashesBelow(const Path& folder)
{
    std::map<Path, ContentHash> hashes;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        hashes[entry] = entry.is_regular_file() ? hashOf(mapFile(entry).view()) : ContentHash();
    }
    return hashes;
}

} // namespace tinct::test
