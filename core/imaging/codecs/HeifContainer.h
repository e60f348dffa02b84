#pragma once

#include "core/base/Bytes.h"
#include "core/imaging/metadata/Metadata.h"

#include <map>
#include <string_view>

namespace tinct {

/// Reads big-endian fields in order, and throws HeifContainer::Damaged instead of reading past the end.
class FieldReader {
public:
    explicit FieldReader(ByteView bytes)
        : m_unread(bytes)
    {
    }

    [[nodiscard]] std::uint64_t number(std::size_t bytes);
    ByteView take(std::uint64_t bytes);
    [[nodiscard]] ByteView rest() const { return m_unread; }

private:
    ByteView m_unread;
};

/// What a HEIC or AVIF file holds: items such as pictures, their tiles and EXIF, with properties and references to one
/// another (ISO/IEC 23008-12, and 14496-12 section 8.11). It points into the file's bytes.
class HeifContainer {
public:
    struct Damaged : std::exception {};

    struct Box {
        std::string_view type;
        ByteView content;
    };

    struct Item {
        std::string_view type;
        std::vector<Box> properties;                                    ///< In the order in which they apply.
        std::map<std::string_view, std::vector<std::uint32_t>> targets; ///< Of its references, by their type.
        int constructionMethod = 0;
        std::vector<std::pair<std::uint64_t, std::uint64_t>> extents; ///< Offsets and lengths.

        /// The content of the first property `name` that starts with `prefix`, after it. Empty if there is none.
        [[nodiscard]] ByteView property(std::string_view name, std::string_view prefix = {}) const;

        /// Whether it states a turn or a mirror, be it a turn by nothing.
        [[nodiscard]] bool isTurned() const { return !property("irot").empty() || !property("imir").empty(); }

        [[nodiscard]] std::span<const std::uint32_t> targetsOf(std::string_view reference) const;
    };

    /// Like the other functions, throws Damaged.
    explicit HeifContainer(ByteView file);

    [[nodiscard]] const std::map<std::uint32_t, Item>& items() const { return m_items; }
    [[nodiscard]] const Item& item(std::uint32_t id) const;
    [[nodiscard]] std::uint32_t primaryId() const { return m_primary; }
    [[nodiscard]] const Item& primary() const { return item(m_primary); }

    /// The first tile of the primary picture, or itself if it has no tiles.
    [[nodiscard]] const Item& firstTile() const;

    /// A color property ("nclx", "prof" or "rICC") of the primary picture, after that name. Empty if there is none.
    [[nodiscard]] ByteView color(std::string_view kind) const;

    /// The primary picture's ICC profile, or one for its color codes. Empty if it has neither.
    [[nodiscard]] Bytes profile() const;

    /// Whether an item is the primary picture's EXIF or XMP.
    [[nodiscard]] bool isMetadata(const Item& item) const;

    /// What can be read of those items. It does not throw, for the picture may be whole without them.
    [[nodiscard]] MetadataBlocks metadata() const;

    [[nodiscard]] Bytes dataOf(const Item& item) const;

    /// The boxes at the top of the file.
    [[nodiscard]] const std::vector<Box>& boxes() const { return m_boxes; }

    /// The boxes among the items' descriptions that this class does not read.
    [[nodiscard]] const std::vector<Box>& unknownBoxes() const { return m_unknownBoxes; }

private:
    void readMeta(ByteView content);
    void readNames(ByteView content);
    void readLocations(ByteView content);
    void readReferences(ByteView content);
    void readProperties(ByteView content);

    ByteView m_file;
    std::vector<Box> m_boxes;
    std::vector<Box> m_unknownBoxes;
    ByteView m_inlineData;
    std::uint32_t m_primary = 0;
    std::map<std::uint32_t, Item> m_items;
};

} // namespace tinct
