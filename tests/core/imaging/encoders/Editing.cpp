#include "tests/core/imaging/encoders/Editing.h"

#include "core/imaging/JpegSegments.h"
#include "core/imaging/Signatures.h"

#include <QtEndian>
#include <zlib.h>

namespace tinct::test {
namespace {

template <typename T>
std::string bigEndian(std::size_t value)
{
    return std::string(textOf(bytesOf(std::array{qToBigEndian(T(value))})));
}

} // namespace

Bytes withInserted(Bytes file, std::size_t offset, ByteView more)
{
    file.insert(file.begin() + std::ptrdiff_t(offset), more.begin(), more.end());
    return file;
}

Bytes withAppended(const Bytes& file, ByteView more)
{
    return withInserted(file, file.size(), more);
}

Bytes withJpegSegment(const Bytes& jpeg, int marker, std::string_view data)
{
    const std::string header = bigEndian<std::uint16_t>(0xFF00 | marker) + bigEndian<std::uint16_t>(data.size() + 2);
    return withInserted(jpeg, 2, bytesOf(header + std::string(data)));
}

Bytes withPngChunk(const Bytes& png, std::string_view type, std::string_view data)
{
    constexpr std::size_t afterHeader = 33;
    const std::string body = std::string(type).append(data);
    const std::string checksum = bigEndian<std::uint32_t>(::crc32_z(0, bytesOf(body).data(), body.size()));
    return withInserted(png, afterHeader, bytesOf(bigEndian<std::uint32_t>(data.size()) + body + checksum));
}

Bytes withWebpChunk(const Bytes& webp, std::string_view type, std::string_view data)
{
    const std::string chunk = std::string(type).append(4, '\0').append(data).append(data.size() % 2, '\0');
    Bytes file = withAppended(webp, bytesOf(chunk));
    qToLittleEndian(std::uint32_t(data.size()), &file[webp.size() + 4]);
    qToLittleEndian(std::uint32_t(file.size() - 8), &file[4]);
    return file;
}

std::string xmpPacket(const std::string& properties)
{
    return R"(<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
        <rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
         xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:exif="http://ns.adobe.com/exif/1.0/"
         xmlns:tiff="http://ns.adobe.com/tiff/1.0/" xmlns:photoshop="http://ns.adobe.com/photoshop/1.0/"
         xmlns:mwg-rs="http://www.metadataworkinggroup.com/schemas/regions/" xmlns:own="urn:example:own/">)"
         + properties + "</rdf:Description></rdf:RDF></x:xmpmeta>";
}

Bytes withXmp(const Bytes& jpeg, const std::string& properties)
{
    return withJpegSegment(jpeg, jpegApp0 + 1, std::string(jpegXmpName) + xmpPacket(properties));
}

Bytes withIptc(const Bytes& jpeg, const std::vector<std::pair<int, std::string>>& datasets)
{
    std::string iptc;
    for (const auto& [number, text] : datasets) {
        iptc += std::string{'\x1C', 2, char(number)} + bigEndian<std::uint16_t>(text.size()) + text;
    }
    const std::string header = std::string(jpegPhotoshopName).append("8BIM\4\4\0\0"sv);
    return withJpegSegment(jpeg, jpegApp0 + 13, header + bigEndian<std::uint32_t>(iptc.size()) + iptc);
}

} // namespace tinct::test
