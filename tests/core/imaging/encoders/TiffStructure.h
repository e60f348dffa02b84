#pragma once

#include "core/base/Bytes.h"

#include <QSize>

#include <map>
#include <string>

namespace tinct::test {

/// Lays out a little-endian TIFF structure by hand, for EXIF and for files that libtiff would not write.
class TiffStructure {
public:
    struct Field {
        std::uint16_t type;
        std::uint32_t count;
        Bytes value;
    };
    using Directory = std::map<std::uint16_t, Field>;

    [[nodiscard]] static Field bytes(const Bytes& values);
    [[nodiscard]] static Field text(const std::string& value);
    [[nodiscard]] static Field shorts(const std::vector<std::uint16_t>& values);
    [[nodiscard]] static Field number(std::size_t value);
    [[nodiscard]] static Field fractions(const std::vector<double>& values);

    /// The fields of an image in one strip, whose data is added too.
    [[nodiscard]] Directory image(QSize size, std::uint16_t bits, std::uint16_t photometric, ByteView data);

    /// These return the offset of what they added.
    std::uint32_t add(ByteView data);
    std::uint32_t add(const Directory& directory);

    [[nodiscard]] Bytes finish(const Directory& first);

private:
    Bytes m_bytes{'I', 'I', '*', 0, 0, 0, 0, 0};
};

struct ExifFields {
    int orientation = 1;
    std::string captured = "2019:07:14 18:30:05";
    std::string subseconds;
    std::string interoperability = "R98";
    QSize size{0, 0};
    // Further fields, by their directory.
    TiffStructure::Directory image;
    TiffStructure::Directory photo;
    TiffStructure::Directory gps;
};

/// As from a "NIKON D90".
[[nodiscard]] Bytes exifBlock(const ExifFields& fields = {});

} // namespace tinct::test
