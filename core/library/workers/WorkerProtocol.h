#pragma once

#include "core/library/workers/Extraction.h"

/// The messages between Tinct and its worker processes. Both ends are always the same build.
namespace tinct::worker {

enum class Task : std::uint8_t { Identify, Extract, Decode, TakeInventory };

/// Where the bytes come from.
enum class Source : std::uint8_t {
    File,
    Identified, ///< The file as the last request read it, if that was to identify it.
    Data,       ///< The request itself.
};

/// A path and an array of data follow, one of which is empty.
struct Request {
    Task task = Task::Identify;
    Source source = Source::File;
    IndexDepth depth = IndexDepth::Full; ///< For Extract.
    int atLeast = 0;                     ///< For Decode.
    int atMost = 0;
};

/// A reply starts with one of these.
enum class Reply : std::uint8_t {
    Done,        ///< The result follows.
    Refused,     ///< A reason follows, which holds as long as the file is the same.
    Unavailable, ///< A reason follows, which may pass.
    Huge,        ///< The worker waits for any message before it takes a lot of memory, and then replies again.
};

/// The result of Identify. The hash of a picture follows.
enum class FileKind : std::uint8_t { Picture, Video, Other };

void put(ByteWriter& writer, const Extraction& extraction);
[[nodiscard]] Extraction getExtraction(ByteReader& reader);

void put(ByteWriter& writer, const Picture& picture);
[[nodiscard]] Picture getPicture(ByteReader& reader);

} // namespace tinct::worker
