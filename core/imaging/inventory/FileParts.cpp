#include "core/imaging/inventory/FileParts.h"

#include "core/imaging/Signatures.h"

#include <QLocale>
#include <QObject>
#include <QtEndian>

#include <algorithm>

namespace tinct {
namespace {

QString sizeText(ByteView bytes)
{
    return QLocale().formattedDataSize(std::ssize(bytes), 0, QLocale::DataSizeSIFormat);
}

bool isPadding(ByteView bytes)
{
    return textOf(bytes).find_first_not_of("\0\xFF"sv) == std::string_view::npos;
}

/// Whether an MP4 or QuickTime video starts anywhere, as it does in a motion photo.
bool holdsVideo(ByteView bytes)
{
    return contains(bytes, "ftypmp4") || contains(bytes, "ftypiso") || contains(bytes, "ftypqt ");
}

/// Ids from Adobe's "Photoshop File Formats Specification".
void addPhotoshopResource(FileParts& parts, int id, ByteView data)
{
    constexpr int iptc = 0x0404;
    // The resolution, JPEG quality, two kinds of thumbnail, writer's version and checksum of IPTC.
    constexpr std::array rewrittenBySaving{0x03ED, 0x0406, 0x0409, 0x040C, 0x0421, 0x0425};
    if (id == iptc) {
        parts.metadata.iptc.push_back(copyOf(data));
    } else if (std::ranges::count(rewrittenBySaving, id) == 0) {
        const bool isPath = id >= 0x07D0 && id <= 0x0BB7;
        parts.addExtra(isPath ? QObject::tr("Clipping path") : QObject::tr("Photoshop data"), data,
                       QObject::tr("Resource %1").arg(id));
    }
}

} // namespace

void FileParts::addExtra(const QString& topic, ByteView bytes, const QString& value)
{
    extras.push_back({{topic, value}, hashOf(bytes)});
}

void FileParts::addUnknown(std::string_view name, ByteView bytes)
{
    addExtra(QObject::tr("Unknown data"), bytes, decodeText(name).trimmed() + ", " + sizeText(bytes));
}

void FileParts::addTrailer(ByteView bytes)
{
    if (isPadding(bytes)) {
        return;
    }
    const ByteView content = bytes.subspan(textOf(bytes).find_first_not_of('\0'));
    const bool hasPicture = containerOf(content) == Container::Jpeg;
    const bool hasVideo = holdsVideo(bytes);
    if (hasPicture) {
        addExtra(auxiliaryPictureTopic(content), bytes, hasVideo ? QString() : sizeText(bytes));
    }
    if (hasVideo || !hasPicture) {
        addExtra(hasVideo ? QObject::tr("Video") : QObject::tr("Data after the picture"), bytes, sizeText(bytes));
    }
}

void FileParts::addDamage(ByteView file)
{
    addExtra(QObject::tr("Data that could not be read"), file);
}

void FileParts::addUnexamined(ByteView file)
{
    addExtra(QObject::tr("Data that was not examined"), file);
}

void FileParts::addComment(std::string_view text)
{
    text = text.substr(0, text.find_last_not_of(" \n\0"sv) + 1);
    if (!text.empty()) {
        metadata.fields.push_back({.key = "File.Comment", .value = std::string(text), .text = decodeText(text)});
    }
}

void FileParts::addPhotoshopResources(ByteView resources)
{
    // Each is "8BIM", an id, a name behind its length, a size, and the data. Name and data are padded to even sizes.
    constexpr std::size_t nameOffset = 6;
    while (resources.size() > nameOffset && startsWith(resources, "8BIM")) {
        const std::size_t dataOffset = nameOffset + (resources[nameOffset] + 2) / 2 * 2 + 4;
        if (dataOffset > resources.size()) {
            break;
        }
        const std::size_t length = qFromBigEndian<std::uint32_t>(&resources[dataOffset - 4]);
        if (length > resources.size() - dataOffset) {
            break;
        }
        addPhotoshopResource(*this, qFromBigEndian<std::uint16_t>(&resources[4]),
                             resources.subspan(dataOffset, length));
        resources = resources.subspan(std::min(dataOffset + length + length % 2, resources.size()));
    }
    if (!isPadding(resources)) {
        addUnknown("Photoshop", resources);
    }
}

QString auxiliaryPictureTopic(ByteView description)
{
    constexpr std::size_t headerBytes = 4096;
    const QByteArray text = QByteArrayView(textOf(description).substr(0, headerBytes)).toByteArray().toLower();
    if (text.contains("gainmap") || text.contains("gain-map") || text.contains("ts:21496")) {
        return QObject::tr("Gain map");
    }
    if (text.contains("depth") || text.contains("auxid:2")) {
        return QObject::tr("Depth map");
    }
    return text.contains("matte") ? QObject::tr("Portrait masks") : QObject::tr("Further pictures");
}

} // namespace tinct
