#pragma once

#include "core/base/Ids.h"

#include <QString>

#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace tinct {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

template <typename T>
concept Plain = std::is_trivially_copyable_v<T>;

/// The memory of a vector, array or span of plain values.
template <typename Range>
[[nodiscard]] ByteView bytesOf(const Range& values)
{
    return {reinterpret_cast<const std::uint8_t*>(std::data(values)), std::size(values) * sizeof(*std::data(values))};
}

[[nodiscard]] ContentHash hashOf(ByteView bytes);

/// Builds our stored formats: plain little-endian values, and arrays behind their length.
class ByteWriter {
public:
    /// Starts a file format. `magic` is eight characters, the last of which is the format's version.
    void putMagic(std::string_view magic) { append(bytesOf(magic)); }

    template <Plain T>
    void put(const T& value)
    {
        append(bytesOf(std::span(&value, 1)));
    }

    /// The elements are aligned for their type, so that a reader can use them in place.
    template <typename Range>
    void putArray(const Range& values)
    {
        put<std::uint64_t>(std::size(values));
        constexpr std::size_t alignment = alignof(decltype(*std::data(values)));
        m_bytes.resize((m_bytes.size() + alignment - 1) / alignment * alignment);
        append(bytesOf(values));
    }

    void putText(const QString& text) { putArray(std::u16string_view(QStringView(text).utf16(), text.size())); }

    [[nodiscard]] Bytes take() { return std::move(m_bytes); }

private:
    void append(ByteView bytes);

    Bytes m_bytes;
};

/// Reads what ByteWriter wrote, and throws Error instead of ever reading past the end.
class ByteReader {
public:
    /// `what` names the data in that error, such as "The palette". Both must outlive the reader.
    ByteReader(ByteView bytes, const char* what);

    void expectMagic(std::string_view magic);

    /// Throws the reader's error unless a value that was read makes sense.
    void require(bool condition) const;

    template <Plain T>
    [[nodiscard]] T get()
    {
        T value;
        std::memcpy(&value, take(1, sizeof(T), 1).data(), sizeof(T));
        return value;
    }

    template <Plain T>
    [[nodiscard]] std::vector<T> getArray()
    {
        const ByteView bytes = take(get<std::uint64_t>(), sizeof(T), alignof(T));
        std::vector<T> values(bytes.size() / sizeof(T));
        std::copy(bytes.begin(), bytes.end(), reinterpret_cast<std::uint8_t*>(values.data()));
        return values;
    }

    /// An array in place. The reader's bytes must start aligned, as a mapped file and a Bytes do.
    template <Plain T>
    [[nodiscard]] std::span<const T> viewArray()
    {
        const ByteView bytes = take(get<std::uint64_t>(), sizeof(T), alignof(T));
        return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
    }

    [[nodiscard]] QString getText();

    [[nodiscard]] bool atEnd() const { return m_position == m_bytes.size(); }

private:
    ByteView take(std::size_t count, std::size_t size, std::size_t alignment);

    ByteView m_bytes;
    const char* m_what;
    std::size_t m_position = 0;
};

} // namespace tinct
