#include "core/imaging/JpegSegments.h"

#include "core/imaging/Signatures.h"

#include <QtEndian>

namespace tinct {
namespace {

constexpr std::uint8_t firstRestart = 0xD0;
constexpr std::uint8_t lastRestart = 0xD7;
constexpr std::uint8_t startOfImage = 0xD8;
constexpr std::uint8_t endOfImage = 0xD9;
constexpr std::uint8_t startOfScan = 0xDA;

/// The offset of the next marker's 0xFF, or the file's size. Stuffed zeros and restart markers belong to a scan's data.
std::size_t nextMarker(ByteView file, std::size_t offset)
{
    for (; (offset = textOf(file).find('\xFF', offset)) < file.size() - 1; ++offset) {
        const std::uint8_t code = file[offset + 1];
        if (code != 0 && code != 0xFF && (code < firstRestart || code > lastRestart)) {
            return offset;
        }
    }
    return file.size();
}

} // namespace

JpegSegments::JpegSegments(ByteView file, Extent extent)
{
    bool hasStrayBytes = false;
    for (std::size_t offset = 2; offset < file.size();) {
        const std::size_t start = nextMarker(file, offset);
        const bool isInScan = !segments.empty() && segments.back().marker == startOfScan;
        hasStrayBytes |= !isInScan && textOf(file).find_first_not_of('\xFF', offset) < start;
        if (start < file.size() && file[start + 1] == endOfImage) {
            isWellFormed = !hasStrayBytes;
            trailer = file.subspan(start + 2);
            return;
        }
        const std::size_t length = start + 4 <= file.size() ? qFromBigEndian<std::uint16_t>(&file[start + 2]) : 0;
        if (length < 2 || start + 2 + length > file.size() || file[start + 1] == startOfImage) {
            return;
        }
        segments.push_back({file[start + 1], file.subspan(start + 4, length - 2)});
        if (extent == Extent::Header && segments.back().marker == startOfScan) {
            return;
        }
        offset = start + 2 + length;
    }
}

std::vector<ByteView> JpegSegments::named(int marker, std::string_view name) const
{
    std::vector<ByteView> found;
    for (const Segment& segment : segments) {
        if (segment.marker == marker && startsWith(segment.data, name)) {
            found.push_back(segment.data.subspan(name.size()));
        }
    }
    return found;
}

} // namespace tinct
