#include "core/imaging/Inventory.h"

#include "core/base/FileDescriptor.h"
#include "core/imaging/CodecModule.h"
#include "core/imaging/Profiles.h"
#include "core/imaging/inventory/FieldHoldings.h"
#include "core/imaging/inventory/Originality.h"

#include <algorithm>
#include <set>

namespace tinct {
namespace {

using Model = ColorEncoding::Model;

FileParts unexaminedParts(Container container, ByteView file)
{
    FileParts parts;
    if (container == Container::Bmp || container == Container::Netpbm || container == Container::Tga) {
        parts.compression.kind = Compression::Kind::Lossless;
    }
    if (container == Container::Gif && countGifFrames(file) > 1) {
        parts.addExtra(QObject::tr("Animation"), file);
    }
    parts.addUnexamined(file);
    return parts;
}

FileParts partsOf(ByteView file)
{
    try {
        switch (const Container container = containerOf(file)) {
        case Container::Jpeg:
            return jpegParts(file);
        case Container::Png:
            return pngParts(file);
        case Container::Webp:
            return webpParts(file);
        case Container::Heic:
        case Container::Avif:
        case Container::JpegXl:
        case Container::Raw:
        case Container::Tiff:
            return codecModule().partsOf(container, file);
        default:
            return unexaminedParts(container, file);
        }
    } catch (const FileError&) {
        throw; // A module is missing, which says nothing about this file.
    } catch (const Error&) {
        FileParts parts;
        parts.addDamage(file);
        return parts;
    }
}

/// Many programs write an alpha channel that is opaque throughout, which only the pixels tell.
void addTransparency(FileParts& parts, ByteView file)
{
    constexpr std::uint64_t mostPixelsToDecode = 16'000'000;
    const QString topic = QObject::tr("Transparency");
    try {
        if (areaOf(parts.size) <= mostPixelsToDecode) {
            if (decodePicture(file, {maxPictureSide, maxPictureSide}).pixels.hasAlphaChannel()) {
                parts.addExtra(topic,
                               {}); // Whether two files are transparent in the same places is up to their pixels.
            }
            return;
        }
    } catch (const Error&) {
        // It may be transparent.
    }
    parts.addExtra(topic, file);
}

void addColorSpace(FileParts& parts, bool isMarkedAdobeRgb)
{
    const QString topic = QObject::tr("Color space");
    const ColorEncoding color = isMarkedAdobeRgb ? withAdobeRgbAsDefault(parts.color) : parts.color;
    if (color.model != Model::Rgb && color.model != Model::Gray) {
        parts.addExtra(topic, {}, color.model == Model::Lab ? "Lab" : "CMYK");
    }
    if (!color.profile.empty() && !hasSrgbProfile(color)) {
        parts.addExtra(topic, profileWithoutHeader(color.profile), profileName(color.profile));
    }
}

} // namespace

void Inventory::write(ByteWriter& writer) const
{
    writer.put(compression);
    writer.put(originality);
    writer.put(hasDescribedSize);
    writer.put(bitDepth);
    writer.put(colors);
    writer.put<std::uint64_t>(items.size());
    for (const Item& item : items) {
        writer.putText(item.holding.topic);
        writer.putText(item.holding.value);
        writer.put(item.hash);
        writer.put(item.otherHash);
        writer.put(item.isWorthKeeping);
    }
}

Inventory Inventory::read(ByteReader& reader)
{
    Inventory inventory{reader.get<Compression>(), reader.get<int>(), reader.get<std::uint8_t>() != 0,
                        reader.get<int>(), reader.get<Colors>()};
    for (auto left = reader.get<std::uint64_t>(); left > 0; --left) {
        inventory.items.push_back({{reader.getText(), reader.getText()},
                                   reader.get<ContentHash>(),
                                   reader.get<ContentHash>(),
                                   reader.get<std::uint8_t>() != 0});
    }
    return inventory;
}

Inventory takeInventory(ByteView file)
{
    FileParts parts = partsOf(file);
    const std::vector<MetadataField> fields = readFields(parts.metadata);
    const PhotoMetadata metadata = photoMetadataOf(fields);
    const QSize described = metadata.describedSize;
    const bool hasDescribedSize =
        !described.isEmpty() && (described == parts.size || described.transposed() == parts.size);
    parts.compression.orientation = parts.orientation.value_or(metadata.orientation.value_or(1));
    addColorSpace(parts, metadata.adobeRgb);
    if (parts.hasAlphaChannel) {
        addTransparency(parts, file);
    }

    Inventory inventory{.compression = parts.compression,
                        .originality = originalityOf(parts, fields, hasDescribedSize),
                        .hasDescribedSize = hasDescribedSize,
                        .bitDepth = parts.bitDepth,
                        .colors = parts.color.model == Model::Gray ? Inventory::Colors::OneChannel
                                : parts.isNeutral                  ? Inventory::Colors::OnlyGrays
                                                                   : Inventory::Colors::Any,
                        .items = itemsOf(fields)};
    for (const auto& [holding, hash] : parts.extras) {
        const std::array hashes{hash, hashOf(bytesOf(holding.topic + holding.value))};
        const ContentHash named = hashOf(bytesOf(hashes));
        inventory.items.push_back({holding, named, named});
    }
    return inventory;
}

std::vector<Holding> holdingsBeyond(const Inventory& file, const Inventory& other)
{
    std::vector<Holding> holdings;
    if (file.bitDepth > other.bitDepth) {
        holdings.push_back({QObject::tr("Bit depth"), QObject::tr("%1 bits").arg(file.bitDepth)});
    }
    if (file.colors == Inventory::Colors::Any && other.colors == Inventory::Colors::OneChannel) {
        holdings.push_back({QObject::tr("Color"), {}});
    }
    std::set<ContentHash> heldByOther;
    for (const Inventory::Item& item : other.items) {
        heldByOther.insert({item.hash, item.otherHash});
    }
    std::set<std::pair<QString, QString>> listed; // EXIF, IPTC and XMP often say the same.
    for (const Inventory::Item& item : file.items) {
        if (item.isWorthKeeping && !heldByOther.contains(item.hash) && !heldByOther.contains(item.otherHash)
            && listed.emplace(item.holding.topic, item.holding.value).second) {
            holdings.push_back(item.holding);
        }
    }
    return holdings;
}

} // namespace tinct
