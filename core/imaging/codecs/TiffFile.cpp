#include "core/imaging/codecs/TiffFile.h"

#include "core/imaging/codecs/Codecs.h"

#include <algorithm>
#include <cstdio>

namespace tinct {

bool TiffDirectory::isSensorData() const
{
    constexpr int linearRaw = 34892; // From the DNG specification.
    return photometric == PHOTOMETRIC_CFA || photometric == linearRaw;
}

TiffFile::TiffFile(ByteView bytes)
    : m_bytes(bytes)
{
    const Owned<TIFFOpenOptions, TIFFOpenOptionsFree> options(TIFFOpenOptionsAlloc());
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keepError, this);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    m_tiff.reset(TIFFClientOpenExt(
        "TIFF", "r", this, read, read, seek, [](thandle_t) { return 0; },
        [](thandle_t file) -> toff_t { return self(file).m_bytes.size(); }, map, [](thandle_t, void*, toff_t) {},
        options.get()));
    check(m_tiff != nullptr);
}

ByteView TiffFile::blob(ttag_t tag) const
{
    std::uint32_t count = 0;
    const std::uint8_t* data = nullptr;
    TIFFGetField(handle(), tag, &count, &data);
    return {data, count};
}

QSize TiffFile::size() const
{
    return checkedSize(field<std::uint32_t>(TIFFTAG_IMAGEWIDTH), field<std::uint32_t>(TIFFTAG_IMAGELENGTH));
}

std::vector<TiffDirectory> TiffFile::directories()
{
    constexpr std::size_t most = 8; // Of pages, and of pictures below each.
    std::vector<TiffDirectory> found;
    for (tdir_t page = 0; page < most && TIFFSetDirectory(handle(), page) != 0; ++page) {
        found.push_back(currentDirectory());
        std::uint16_t count = 0;
        const toff_t* offsets = nullptr;
        TIFFGetField(handle(), TIFFTAG_SUBIFD, &count, &offsets);
        // A copy, for the list belongs to the directory that we leave.
        for (const toff_t offset : std::vector(offsets, offsets + std::min<std::size_t>(count, most))) {
            if (offset != 0 && TIFFSetSubDirectory(handle(), offset) != 0) {
                found.push_back(currentDirectory());
            }
        }
    }
    check(!found.empty() && TIFFSetDirectory(handle(), 0) != 0);
    return found;
}

void TiffFile::select(const TiffDirectory& directory)
{
    check(directory.offset == TIFFCurrentDirOffset(handle()) || TIFFSetSubDirectory(handle(), directory.offset) != 0);
}

void TiffFile::check(bool succeeded) const
{
    if (!succeeded) {
        throw unreadable("TIFF", m_error);
    }
}

TiffDirectory TiffFile::currentDirectory() const
{
    const auto side = [&](ttag_t tag) {
        return int(std::min<std::uint64_t>(field<std::uint32_t>(tag), maxPictureSide));
    };
    return {.offset = TIFFCurrentDirOffset(handle()),
            .size = {side(TIFFTAG_IMAGEWIDTH), side(TIFFTAG_IMAGELENGTH)},
            .isReduced = (field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0,
            .photometric = field<std::uint16_t>(TIFFTAG_PHOTOMETRIC),
            .compression = field<std::uint16_t>(TIFFTAG_COMPRESSION)};
}

int TiffFile::keepError(TIFF*, void* file, const char*, const char* format, va_list arguments)
{
    self(file).m_error = QString::vasprintf(format, arguments);
    return 1;
}

tmsize_t TiffFile::read(thandle_t file, void* out, tmsize_t count)
{
    return tmsize_t(readAt(self(file).m_bytes, self(file).m_position, out, count));
}

toff_t TiffFile::seek(thandle_t file, toff_t offset, int origin)
{
    std::uint64_t& position = self(file).m_position;
    return position = offset + (origin == SEEK_SET ? 0 : origin == SEEK_CUR ? position : self(file).m_bytes.size());
}

int TiffFile::map(thandle_t file, void** start, toff_t* size)
{
    *start = const_cast<std::uint8_t*>(self(file).m_bytes.data());
    *size = self(file).m_bytes.size();
    return 1;
}

std::vector<TiffDirectory> directoriesOf(ByteView file)
{
    try {
        return TiffFile(file).directories();
    } catch (const Error&) {
        return {};
    }
}

} // namespace tinct
