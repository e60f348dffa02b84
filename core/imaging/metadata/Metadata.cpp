#include "core/imaging/metadata/Metadata.h"

#include "core/imaging/Modules.h"
#include "core/imaging/Signatures.h"

#include <QStringDecoder>
#include <QtEndian>

#include <algorithm>

namespace tinct {

std::vector<MetadataField> readFields(const MetadataBlocks& blocks, std::span<const std::string_view> keys)
{
    if (blocks.exif.empty() && blocks.iptc.empty() && blocks.xmp.empty() && blocks.file.empty()) {
        return blocks.fields;
    }
    static const void* const reader = moduleSymbol("tinct-metadata.so", "tinctFieldReader");
    return (*static_cast<decltype(&tinctFieldReader)>(reader))(blocks, keys);
}

const MetadataField* findField(std::span<const MetadataField> fields, std::string_view key)
{
    const auto found = std::ranges::find(fields, key, &MetadataField::key);
    return found != fields.end() ? &*found : nullptr;
}

Bytes plainExif(ByteView block)
{
    constexpr auto prefix = "Exif\0\0"sv;
    return copyOf(block.subspan(startsWith(block, prefix) ? prefix.size() : 0));
}

Bytes exifAfterOffset(ByteView block)
{
    const std::size_t start = block.size() >= 4 ? 4 + std::size_t(qFromBigEndian<std::uint32_t>(block.data())) : 0;
    return plainExif(block.subspan(start < block.size() ? start : 0));
}

std::string hashText(ByteView bytes)
{
    return std::string(textOf(bytesOf(std::array{hashOf(bytes)})));
}

QString decodeText(std::string_view text)
{
    QStringDecoder utf8(QStringDecoder::Utf8, QStringDecoder::Flag::Stateless);
    const QString decoded = utf8.decode(QByteArrayView(text));
    return utf8.hasError() ? QString::fromLatin1(QByteArrayView(text)) : decoded;
}

} // namespace tinct
