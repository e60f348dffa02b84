#include "core/imaging/Signatures.h"
#include "core/imaging/codecs/Codecs.h"
#include "core/imaging/codecs/HeifContainer.h"
#include "core/imaging/inventory/Originality.h"

#include <algorithm>
#include <set>

namespace tinct {
namespace {

using Item = HeifContainer::Item;

bool isAlpha(const Item& item)
{
    const ByteView type = item.property("auxC");
    return contains(type, "auxiliary:alpha") || contains(type, "hevc:2015:auxid:1");
}

bool refersToPrimary(const HeifContainer& file, const Item& item, std::string_view reference)
{
    return std::ranges::count(item.targetsOf(reference), file.primaryId()) > 0;
}

/// Reads the depth of a sample and whether there is chroma from the codec's configuration (ISO/IEC 14496-15 section
/// 8.3.3.1, and AV1's ISOBMFF binding section 2.3.3).
void readSampleFormat(FileParts& parts, const Item& tile)
{
    bool isGray = false;
    if (const ByteView hevc = tile.property("hvcC"); hevc.size() > 17) {
        isGray = (hevc[16] & 3) == 0;
        parts.bitDepth = 8 + (hevc[17] & 7);
    } else if (const ByteView av1 = tile.property("av1C"); av1.size() > 2) {
        isGray = (av1[2] & 0x10) != 0;
        parts.bitDepth = (av1[2] & 0x20) != 0 ? 12 : (av1[2] & 0x40) != 0 ? 10 : 8;
    } else {
        throw HeifContainer::Damaged();
    }
    parts.color.model = isGray ? ColorEncoding::Model::Gray : ColorEncoding::Model::Rgb;
}

void addProperties(FileParts& parts, const Item& picture, ByteView file)
{
    constexpr std::array structure{"ispe"sv, "pixi"sv, "pasp"sv, "colr"sv, "irot"sv, "imir"sv, "hvcC"sv, "av1C"sv};
    constexpr int paddingOfCodecs = 64; // Encoders crop away the pixels that fill their last blocks.
    for (const HeifContainer::Box& box : picture.properties) {
        if (box.type == "clap") {
            FieldReader crop(box.content);
            const auto side = [&] {
                const std::uint64_t numerator = crop.number(4);
                return int(std::min(numerator / std::max<std::uint64_t>(crop.number(4), 1), maxPictureSide));
            };
            const QSize shown{side(), side()};
            if (std::max(parts.size.width() - shown.width(), parts.size.height() - shown.height()) >= paddingOfCodecs) {
                parts.addExtra(QObject::tr("Pixels outside the crop"), file);
            }
            parts.size = shown;
        } else if (std::ranges::count(structure, box.type) == 0) {
            parts.addUnknown(box.type, box.content);
        }
    }
}

void addItem(FileParts& parts, const HeifContainer& container, const Item& item, ByteView file)
{
    if (isAlpha(item) && refersToPrimary(container, item, "auxl")) {
        parts.hasAlphaChannel = true;
    } else if (item.type == "tmap") {
        parts.addExtra(QObject::tr("Gain map"), file);
    } else if (item.property("ispe").empty()) {
        parts.addUnknown(item.type, container.dataOf(item));
    } else if (!refersToPrimary(container, item, "thmb")) {
        parts.addExtra(auxiliaryPictureTopic(item.property("auxC")), file);
    }
}

void addItems(FileParts& parts, const HeifContainer& container, ByteView file)
{
    std::set<std::uint32_t> covered{container.primaryId()}; // A tile counts as part of its grid.
    for (const auto& [id, item] : container.items()) {
        if (item.type == "grid") {
            covered.insert(item.targetsOf("dimg").begin(), item.targetsOf("dimg").end());
        }
    }
    for (const auto& [id, item] : container.items()) {
        if (!covered.contains(id) && !container.isMetadata(item)) {
            addItem(parts, container, item, file);
        }
    }
}

/// How many bytes of the file belong to items.
std::uint64_t itemBytes(const HeifContainer& container)
{
    std::set<std::pair<std::uint64_t, std::uint64_t>> extents;
    for (const auto& [id, item] : container.items()) {
        if (item.constructionMethod == 0) {
            extents.insert(item.extents.begin(), item.extents.end());
        }
    }
    std::uint64_t bytes = 0;
    for (const auto& [offset, length] : extents) {
        bytes += length;
    }
    return bytes;
}

void addBoxes(FileParts& parts, const HeifContainer& container, ByteView file)
{
    std::uint64_t dataBytes = 0;
    const std::uint8_t* end = file.data();
    std::set<std::string_view> seen;
    for (const HeifContainer::Box& box : container.boxes()) {
        const bool isFirst = seen.insert(box.type).second;
        if (box.type == "mdat") {
            dataBytes += box.content.size();
        } else if (box.type == "moov" || box.type == "mpvd") {
            parts.addExtra(QObject::tr("Video"), file);
        } else if (box.type == "free" || box.type == "skip") {
            parts.addTrailer(box.content);
        } else if (!isFirst || (box.type != "ftyp" && box.type != "meta")) {
            parts.addUnknown(box.type, box.content);
        }
        end = box.content.data() + box.content.size();
    }
    for (const HeifContainer::Box& box : container.unknownBoxes()) {
        parts.addUnknown(box.type, box.content);
    }
    parts.addTrailer(file.subspan(end - file.data()));
    if (dataBytes != itemBytes(container) && !seen.contains("moov")) {
        parts.addUnexamined(file);
    }
}

} // namespace

FileParts heifParts(ByteView file)
{
    try {
        const HeifContainer container(file);
        const Item& primary = container.primary();
        FieldReader extent(primary.property("ispe"));
        extent.take(4); // The version and flags.
        const std::uint64_t width = extent.number(4);

        FileParts parts{.size = checkedSize(width, extent.number(4)), .metadata = container.metadata()};
        parts.color.profile = container.profile();
        const bool isTiledHeic = primary.type == "grid" && container.firstTile().type == "hvc1";
        parts.cameraEncoding = isTiledHeic ? tiledHeicEncoding : untiledHeifEncoding;
        readSampleFormat(parts, container.firstTile());
        addProperties(parts, primary, file);
        addItems(parts, container, file);
        addBoxes(parts, container, file);
        return parts;
    } catch (const HeifContainer::Damaged&) {
        throw unreadable("HEIF");
    }
}

} // namespace tinct
