#include "tests/core/imaging/encoders/TiffStructure.h"

#include <tiff.h>

#include <cmath>

namespace tinct::test {
namespace {

template <typename Range>
TiffStructure::Field fieldOf(TIFFDataType type, std::size_t count, const Range& values)
{
    const ByteView bytes = bytesOf(values);
    return {std::uint16_t(type), std::uint32_t(count), {bytes.begin(), bytes.end()}};
}

} // namespace

TiffStructure::Field TiffStructure::bytes(const Bytes& values)
{
    return fieldOf(TIFF_BYTE, values.size(), values);
}

TiffStructure::Field TiffStructure::text(const std::string& value)
{
    return fieldOf(TIFF_ASCII, value.size() + 1, value + '\0');
}

TiffStructure::Field TiffStructure::shorts(const std::vector<std::uint16_t>& values)
{
    return fieldOf(TIFF_SHORT, values.size(), values);
}

TiffStructure::Field TiffStructure::number(std::size_t value)
{
    return fieldOf(TIFF_LONG, 1, std::array{std::uint32_t(value)});
}

TiffStructure::Field TiffStructure::fractions(const std::vector<double>& values)
{
    constexpr std::int32_t denominator = 10000;
    std::vector<std::array<std::int32_t, 2>> pairs;
    for (const double value : values) {
        pairs.push_back({std::int32_t(std::lround(value * denominator)), denominator});
    }
    return fieldOf(TIFF_SRATIONAL, pairs.size(), pairs);
}

TiffStructure::Directory TiffStructure::image(QSize size, std::uint16_t bits, std::uint16_t photometric, ByteView data)
{
    return {{TIFFTAG_IMAGEWIDTH, number(size.width())},   {TIFFTAG_IMAGELENGTH, number(size.height())},
            {TIFFTAG_BITSPERSAMPLE, shorts({bits})},      {TIFFTAG_PHOTOMETRIC, shorts({photometric})},
            {TIFFTAG_COMPRESSION, shorts({1})},           {TIFFTAG_SAMPLESPERPIXEL, shorts({1})},
            {TIFFTAG_STRIPOFFSETS, number(add(data))},    {TIFFTAG_STRIPBYTECOUNTS, number(data.size())},
            {TIFFTAG_ROWSPERSTRIP, number(size.height())}};
}

std::uint32_t TiffStructure::add(ByteView data)
{
    const std::size_t offset = (m_bytes.size() + 1) / 2 * 2;
    m_bytes.resize(offset + data.size());
    std::ranges::copy(data, m_bytes.begin() + std::ptrdiff_t(offset));
    return std::uint32_t(offset);
}

std::uint32_t TiffStructure::add(const Directory& directory)
{
    ByteWriter entries;
    entries.put(std::uint16_t(directory.size()));
    for (const auto& [tag, field] : directory) {
        entries.put(tag);
        entries.put(field.type);
        entries.put(field.count);
        if (std::array<std::uint8_t, 4> inPlace{}; field.value.size() <= inPlace.size()) {
            std::ranges::copy(field.value, inPlace.begin());
            entries.put(inPlace);
        } else {
            entries.put(add(field.value));
        }
    }
    entries.put(std::uint32_t(0));
    return add(entries.take());
}

Bytes TiffStructure::finish(const Directory& first)
{
    const std::uint32_t offset = add(first);
    std::memcpy(&m_bytes[4], &offset, sizeof(offset));
    return std::move(m_bytes);
}

Bytes exifBlock(const ExifFields& fields)
{
    using T = TiffStructure;
    constexpr std::uint16_t interoperabilityIndex = 1;
    TiffStructure tiff;
    const T::Directory interoperability{{interoperabilityIndex, T::text(fields.interoperability)}};
    T::Directory photo = fields.photo;
    photo.insert({{EXIFTAG_DATETIMEORIGINAL, T::text(fields.captured)},
                  {EXIFTAG_SUBSECTIMEORIGINAL, T::text(fields.subseconds)},
                  {EXIFTAG_PIXELXDIMENSION, T::number(fields.size.width())},
                  {EXIFTAG_PIXELYDIMENSION, T::number(fields.size.height())},
                  {TIFFTAG_INTEROPERABILITYIFD, T::number(tiff.add(interoperability))}});
    T::Directory image = fields.image;
    if (!fields.gps.empty()) {
        image[TIFFTAG_GPSIFD] = T::number(tiff.add(fields.gps));
    }
    image.insert({{TIFFTAG_MAKE, T::text("NIKON CORPORATION")},
                  {TIFFTAG_MODEL, T::text("NIKON D90")},
                  {TIFFTAG_ORIENTATION, T::shorts({std::uint16_t(fields.orientation)})},
                  {TIFFTAG_EXIFIFD, T::number(tiff.add(photo))}});
    return tiff.finish(image);
}

} // namespace tinct::test
