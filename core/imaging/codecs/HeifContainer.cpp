#include "core/imaging/codecs/HeifContainer.h"

#include "core/imaging/Profiles.h"
#include "core/imaging/Signatures.h"

#include <algorithm>

namespace tinct {
namespace {

using Box = HeifContainer::Box;

void require(bool condition)
{
    if (!condition) {
        throw HeifContainer::Damaged();
    }
}

/// A box that is cut short keeps what there is of it, and whatever is no box ends the list.
std::vector<Box> boxesIn(ByteView bytes)
{
    constexpr std::size_t shortHeader = 8;
    constexpr std::size_t longHeader = 16;
    std::vector<Box> boxes;
    while (bytes.size() >= shortHeader) {
        FieldReader reader(bytes);
        std::uint64_t size = reader.number(4);
        const std::string_view type = textOf(reader.take(4));
        if (size == 1 && bytes.size() >= longHeader) {
            size = reader.number(8);
        }
        size = size == 0 ? bytes.size() : std::min<std::uint64_t>(size, bytes.size());
        const std::size_t header = bytes.size() - reader.rest().size();
        if (size < header) {
            break;
        }
        boxes.push_back({type, reader.take(size - header)});
        bytes = reader.rest();
    }
    return boxes;
}

/// A box that starts with its version and flags.
struct FullBox : FieldReader {
    explicit FullBox(ByteView content)
        : FieldReader(content)
        , version(number(1))
        , flags(number(3))
    {
    }

    /// An item's id, or a count of items. Each kind of box has widened them from some version on.
    [[nodiscard]] std::uint32_t id(std::uint64_t wideFrom) { return std::uint32_t(number(version < wideFrom ? 2 : 4)); }

    std::uint64_t version;
    std::uint64_t flags;
};

} // namespace

std::uint64_t FieldReader::number(std::size_t bytes)
{
    std::uint64_t value = 0;
    for (const std::uint8_t byte : take(bytes)) {
        value = value << 8 | byte;
    }
    return value;
}

ByteView FieldReader::take(std::uint64_t bytes)
{
    require(bytes <= m_unread.size());
    const ByteView taken = m_unread.first(bytes);
    m_unread = m_unread.subspan(bytes);
    return taken;
}

ByteView HeifContainer::Item::property(std::string_view name, std::string_view prefix) const
{
    const auto found = std::ranges::find_if(
        properties, [&](const Box& box) { return box.type == name && startsWith(box.content, prefix); });
    return found != properties.end() ? found->content.subspan(prefix.size()) : ByteView();
}

std::span<const std::uint32_t> HeifContainer::Item::targetsOf(std::string_view reference) const
{
    const auto found = targets.find(reference);
    return found != targets.end() ? found->second : std::span<const std::uint32_t>();
}

HeifContainer::HeifContainer(ByteView file)
    : m_file(file)
    , m_boxes(boxesIn(file))
{
    const auto meta = std::ranges::find(m_boxes, "meta"sv, &Box::type);
    require(meta != m_boxes.end());
    readMeta(meta->content);
}

const HeifContainer::Item& HeifContainer::item(std::uint32_t id) const
{
    require(m_items.contains(id));
    return m_items.at(id);
}

const HeifContainer::Item& HeifContainer::firstTile() const
{
    const auto tiles = primary().targetsOf("dimg");
    return tiles.empty() ? primary() : item(tiles.front());
}

ByteView HeifContainer::color(std::string_view kind) const
{
    const ByteView own = primary().property("colr", kind);
    return own.empty() ? firstTile().property("colr", kind) : own;
}

Bytes HeifContainer::profile() const
{
    for (const std::string_view kind : {"prof", "rICC"}) {
        if (const ByteView embedded = color(kind); !embedded.empty()) {
            return copyOf(embedded);
        }
    }
    FieldReader codes(color("nclx"));
    if (codes.rest().empty()) {
        return {};
    }
    const auto primaries = int(codes.number(2));
    return codedProfile(primaries, int(codes.number(2)));
}

bool HeifContainer::isMetadata(const Item& item) const
{
    return (item.type == "Exif" || item.type == "mime") && std::ranges::count(item.targetsOf("cdsc"), m_primary) > 0;
}

MetadataBlocks HeifContainer::metadata() const
{
    constexpr std::size_t mostBlocks = 4; // Any number of items can point at the same bytes.
    MetadataBlocks blocks;
    try {
        for (const auto& [id, item] : m_items) {
            if (isMetadata(item)) {
                require(blocks.exif.size() + blocks.xmp.size() < mostBlocks);
                item.type == "Exif" ? blocks.exif.push_back(exifAfterOffset(dataOf(item)))
                                    : blocks.xmp.push_back(dataOf(item));
            }
        }
    } catch (const Damaged&) {
        blocks.fields.push_back({.key = std::string(unreadableKey), .value = hashText(m_file)});
    }
    return blocks;
}

Bytes HeifContainer::dataOf(const Item& item) const
{
    require(item.constructionMethod <= 1);
    const ByteView source = item.constructionMethod == 0 ? m_file : m_inlineData;
    Bytes data;
    for (const auto& [offset, length] : item.extents) {
        FieldReader reader(source);
        reader.take(offset);
        const ByteView extent = length == 0 ? reader.rest() : reader.take(length);
        require(data.size() + extent.size() <= source.size());
        data.insert(data.end(), extent.begin(), extent.end());
    }
    return data;
}

void HeifContainer::readMeta(ByteView content)
{
    for (const Box& box : boxesIn(FullBox(content).rest())) {
        if (box.type == "pitm") {
            m_primary = FullBox(box.content).id(1);
        } else if (box.type == "iinf") {
            readNames(box.content);
        } else if (box.type == "iloc") {
            readLocations(box.content);
        } else if (box.type == "iref") {
            readReferences(box.content);
        } else if (box.type == "iprp") {
            readProperties(box.content);
        } else if (box.type == "idat") {
            m_inlineData = box.content;
        } else if (box.type != "hdlr" && box.type != "dinf") { // They say that these are pictures, in this file.
            m_unknownBoxes.push_back(box);
        }
    }
}

void HeifContainer::readNames(ByteView content)
{
    FullBox list(content);
    std::ignore = list.id(1); // The count.
    for (const Box& box : boxesIn(list.rest())) {
        FullBox entry(box.content);
        Item& item = m_items[entry.id(3)];
        entry.take(2); // How it is protected.
        item.type = entry.version >= 2 ? textOf(entry.take(4)) : "";
    }
}

void HeifContainer::readLocations(ByteView content)
{
    FullBox list(content);
    const std::uint64_t widths = list.number(2);
    const std::size_t offsetBytes = widths >> 12;
    const std::size_t lengthBytes = widths >> 8 & 15;
    const std::size_t baseBytes = widths >> 4 & 15;
    const std::size_t indexBytes = list.version > 0 ? widths & 15 : 0;
    for (std::uint32_t itemsLeft = list.id(2); itemsLeft > 0; --itemsLeft) {
        Item& item = m_items[list.id(2)];
        item.constructionMethod = list.version > 0 ? int(list.number(2) & 15) : 0;
        list.take(2); // Which file it is in.
        const std::uint64_t base = list.number(baseBytes);
        const std::uint64_t extents = list.number(2);
        require(extents <= 1 || lengthBytes > 0); // Or else a few bytes could list any number of them.
        for (std::uint64_t i = 0; i < extents; ++i) {
            list.take(indexBytes);
            const std::uint64_t offset = base + list.number(offsetBytes);
            item.extents.emplace_back(offset, list.number(lengthBytes));
        }
    }
}

void HeifContainer::readReferences(ByteView content)
{
    const FullBox list(content);
    const std::size_t idBytes = list.version == 0 ? 2 : 4;
    for (const Box& box : boxesIn(list.rest())) {
        FieldReader reference(box.content);
        std::vector<std::uint32_t>& targets = m_items[std::uint32_t(reference.number(idBytes))].targets[box.type];
        for (std::uint64_t left = reference.number(2); left > 0; --left) {
            targets.push_back(std::uint32_t(reference.number(idBytes)));
        }
    }
}

void HeifContainer::readProperties(ByteView content)
{
    std::vector<Box> properties;
    for (const Box& box : boxesIn(content)) {
        if (box.type == "ipco") {
            properties = boxesIn(box.content);
        } else if (box.type == "ipma") {
            FullBox list(box.content);
            const bool wide = (list.flags & 1) != 0;
            for (std::uint64_t itemsLeft = list.number(4); itemsLeft > 0; --itemsLeft) {
                Item& item = m_items[list.id(1)];
                for (std::uint64_t left = list.number(1); left > 0; --left) {
                    // From 1, after a bit that marks the property as essential.
                    const std::size_t index = wide ? list.number(2) & 0x7FFF : list.number(1) & 0x7F;
                    if (index > 0 && index <= properties.size()) {
                        item.properties.push_back(properties[index - 1]);
                    }
                }
            }
        }
    }
}

} // namespace tinct
