#pragma once

#include "core/base/Bytes.h"

#include <QSize>
#include <QString>

#include <array>
#include <vector>

namespace tinct {

/// How a file's picture was compressed, which says how far its pixels may be from those that were saved.
struct Compression {
    enum class Kind : std::uint8_t { Lossless, Jpeg, OtherLossy };

    Kind kind = Kind::OtherLossy;

    /// A JPEG's quantization steps, row by row and not in zigzag order. A WebP has its coarsest one throughout.
    std::array<std::uint16_t, 64> lumaSteps{};
    std::array<std::uint16_t, 64> chromaSteps{};
    QSize chromaSubsampling{1, 1}; ///< A JPEG's pixels for each chroma sample, across and down.
    int orientation = 1;           ///< From 1 to 8 as in EXIF: how the stored rows were turned to be upright.
};

/// One thing that a file holds besides the 8-bit sRGB picture that Tinct shows of it.
struct Holding {
    QString topic; ///< In a photographer's words and shared by related holdings, such as "Location" or "Depth map".
    QString value; ///< Short and for people, such as "48.1° N". It may be empty.
};

/// Everything that a picture file holds, so that two files can be compared before one of them is removed.
struct Inventory {
    enum class Colors : std::uint8_t { OneChannel, OnlyGrays, Any };

    struct Item {
        Holding holding;
        ContentHash hash;           ///< Of what it is and its exact value.
        ContentHash otherHash;      ///< Of another spelling of the value, or else the same. Either one finds it.
        bool isWorthKeeping = true; ///< If not, it is listed only to be found by another file's item.
    };

    Compression compression;

    /// How strongly the file looks like what a camera wrote, and not like an export or a later save. Of two files
    /// with one picture, the higher is the more original. It is 0 without any sign of a camera.
    int originality = 0;

    /// From this originality on, a file is most likely the camera's own. An export that carries its EXIF stays below.
    static constexpr int likelyOriginal = 40;

    /// Whether the metadata names a pixel size, and that is this picture's. An enlargement keeps the old one.
    bool hasDescribedSize = false;

    int bitDepth = 8; ///< Of one sample, and at least 8.
    Colors colors = Colors::Any;
    std::vector<Item> items;

    void write(ByteWriter& writer) const;
    [[nodiscard]] static Inventory read(ByteReader& reader);
};

/// Reads a whole picture file. Its pixels are decoded only to see whether an alpha channel, or a JPEG's color, is in
/// use. A file that cannot be read has that as its one holding. Only the worker process calls it.
[[nodiscard]] Inventory takeInventory(ByteView file);

/// What `file` holds that `other` lacks, or has with another value. Whatever could not be read counts as such a
/// holding unless `other` has the very same bytes, so an empty list proves that only pixels can be lost with `file`.
[[nodiscard]] std::vector<Holding> holdingsBeyond(const Inventory& file, const Inventory& other);

} // namespace tinct
