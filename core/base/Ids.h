#pragma once

#include <compare>
#include <cstdint>

namespace tinct {

/// A folder that the user added to the library, or one below it.
enum class DirectoryId : std::int64_t {};

/// A file in one of those directories. It keeps its id while it stays in place.
enum class FileId : std::int64_t {};

/// What was extracted from one run of bytes, shared by all files that hold them. Ids only grow, and a content that is
/// extracted again gets a new one, so anything that the user decides is stored under its ContentHash instead.
enum class ContentId : std::uint32_t {};

/// The 128-bit XXH3 of a file's bytes.
struct ContentHash {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    friend auto operator<=>(const ContentHash&, const ContentHash&) = default;
};

} // namespace tinct
