#include "core/base/Bytes.h"

#include "core/base/Error.h"

#include <xxhash.h>

#include <algorithm>
#include <bit>

namespace tinct {

static_assert(std::endian::native == std::endian::little, "Stored formats are little-endian and used in place");

ContentHash hashOf(ByteView bytes)
{
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return {hash.high64, hash.low64};
}

void ByteWriter::append(ByteView bytes)
{
    m_bytes.insert(m_bytes.end(), bytes.begin(), bytes.end());
}

ByteReader::ByteReader(ByteView bytes, const char* what)
    : m_bytes(bytes)
    , m_what(what)
{
}

void ByteReader::expectMagic(std::string_view magic)
{
    require(std::ranges::equal(take(magic.size(), 1, 1), bytesOf(magic)));
}

void ByteReader::require(bool condition) const
{
    if (!condition) {
        throw Error(QObject::tr("%1 is damaged, or was written by another version of Tinct.").arg(m_what));
    }
}

QString ByteReader::getText()
{
    const auto characters = getArray<QChar>();
    return QString(characters.data(), std::ssize(characters));
}

ByteView ByteReader::take(std::size_t count, std::size_t size, std::size_t alignment)
{
    const std::size_t start = (m_position + alignment - 1) / alignment * alignment;
    require(start <= m_bytes.size() && count <= (m_bytes.size() - start) / size);
    m_position = start + count * size;
    return m_bytes.subspan(start, count * size);
}

} // namespace tinct
