#include "core/imaging/Signatures.h"
#include "core/imaging/metadata/Metadata.h"

#include <QObject>
#include <QRegularExpression>
#include <exiv2/exiv2.hpp>

#include <mutex>
#include <numeric>

namespace tinct {
namespace {

using Fields = std::vector<MetadataField>;

/// Exiv2 skips what it cannot read, and says so only in its log.
thread_local bool hasSkippedData = false;

void noteMessage(int, const char* message)
{
    // Maker notes are compared as a whole, and the thumbnail does not count, so a fault in either hides nothing.
    static const QRegularExpression directory(QStringLiteral("[Dd]irectory (\\w+)"));
    const std::string group = directory.match(QString::fromUtf8(message)).captured(1).toStdString();
    hasSkippedData |= group != "Thumbnail" && !Exiv2::ExifTags::isMakerGroup(group);
}

void startExiv2()
{
    Exiv2::LogMsg::setLevel(Exiv2::LogMsg::warn);
    Exiv2::LogMsg::setHandler(noteMessage);
#if defined(EXV_ENABLE_BMFF) && !EXIV2_TEST_VERSION(0, 28, 3)
    Exiv2::enableBMFF(); // For Canon's CR3.
#endif
}

std::string hashText(ByteView bytes)
{
    return std::string(textOf(bytesOf(std::array{hashOf(bytes)})));
}

std::string storedBytes(const Exiv2::Value& value)
{
    std::string bytes(value.size(), '\0');
    if (!bytes.empty()) {
        value.copy(reinterpret_cast<Exiv2::byte*>(bytes.data()), Exiv2::littleEndian);
    }
    return bytes;
}

std::string withoutPadding(std::string text)
{
    text.erase(text.find_last_not_of(" \0"sv) + 1);
    return text;
}

std::string reducedFractions(const Exiv2::Value& value)
{
    std::string text;
    for (decltype(value.count()) i = 0; i < value.count(); ++i) {
        const auto [numerator, denominator] = std::pair<std::int64_t, std::int64_t>(value.toRational(i));
        const std::int64_t divisor = std::max<std::int64_t>(std::gcd(numerator, denominator), 1);
        text += std::to_string(numerator / divisor) + '/' + std::to_string(denominator / divisor) + ' ';
    }
    return withoutPadding(text);
}

std::string comparableValue(const Exiv2::Value& value)
{
    if (dynamic_cast<const Exiv2::CommentValue*>(&value) != nullptr) {
        constexpr std::size_t characterSetBytes = 8;
        const std::string bytes = storedBytes(value);
        const bool namesSet = bytes.starts_with("ASCII") || bytes.starts_with("UNICODE") || bytes.starts_with('\0');
        return withoutPadding(bytes.substr(namesSet ? std::min(characterSetBytes, bytes.size()) : 0));
    }
    switch (value.typeId()) {
    case Exiv2::asciiString:
    case Exiv2::string:
        return withoutPadding(storedBytes(value));
    case Exiv2::undefined:
    case Exiv2::unsignedByte:
        return value.size() > 0 ? hashText(bytesOf(storedBytes(value))) : std::string();
    case Exiv2::unsignedRational:
    case Exiv2::signedRational:
        return reducedFractions(value);
    default:
        return value.toString();
    }
}

QString readableValue(const Exiv2::Exifdatum& datum)
{
    constexpr std::size_t mostBytes = 512;
    if (const auto* comment = dynamic_cast<const Exiv2::CommentValue*>(&datum.value())) {
        return decodeText(comment->comment());
    }
    if (datum.typeId() != Exiv2::asciiString && std::size_t(datum.size()) > mostBytes) {
        return QObject::tr("%1 bytes").arg(datum.size());
    }
    return decodeText(datum.print());
}

void addField(Fields& fields, const Exiv2::Metadatum& datum, std::string value, const QString& text)
{
    if (!value.empty()) {
        const std::string label = datum.tagLabel();
        fields.push_back({datum.key(), std::move(value), decodeText(label.empty() ? datum.tagName() : label), text});
    }
}

void addFields(Fields& fields, const Exiv2::ExifData& exif)
{
    std::string makerFields;
    for (const Exiv2::Exifdatum& datum : exif) {
        if (Exiv2::ExifTags::isMakerGroup(datum.groupName()) && datum.groupName() != "MakerNote") {
            makerFields += std::to_string(datum.tag()) + '=' + storedBytes(datum.value());
        }
    }
    for (const Exiv2::Exifdatum& datum : exif) {
        // The group "MakerNote" is Exiv2's own record of where the notes are.
        if (datum.count() == 0 || Exiv2::ExifTags::isMakerGroup(datum.groupName())
            || datum.groupName() == "MakerNote") {
            continue;
        }
        if (datum.key() == "Exif.Photo.MakerNote") {
            fields.push_back({.key = datum.key(),
                              .value = hashText(bytesOf(storedBytes(datum.value()))),
                              .decodedValue = makerFields.empty() ? "" : hashText(bytesOf(makerFields))});
        } else {
            addField(fields, datum, comparableValue(datum.value()), readableValue(datum));
        }
    }
}

void addFields(Fields& fields, const Exiv2::IptcData& iptc)
{
    for (const Exiv2::Iptcdatum& datum : iptc) {
        addField(fields, datum, comparableValue(datum.value()), decodeText(datum.toString()));
    }
}

void addFields(Fields& fields, const Exiv2::XmpData& xmp)
{
    for (const Exiv2::Xmpdatum& datum : xmp) {
        const Exiv2::Value& value = datum.value();
        if (const auto* text = dynamic_cast<const Exiv2::XmpTextValue*>(&value)) {
            addField(fields, datum, text->value_, decodeText(text->value_));
        } else if (const auto* languages = dynamic_cast<const Exiv2::LangAltValue*>(&value)) {
            for (const auto& [language, translation] : languages->value_) {
                addField(fields, datum, translation.empty() ? "" : language + ' ' + translation,
                         decodeText(translation));
            }
        } else if (value.typeId() == Exiv2::xmpBag) {
            for (decltype(value.count()) i = 0; i < value.count(); ++i) {
                addField(fields, datum, value.toString(i), decodeText(value.toString(i)));
            }
        } else {
            addField(fields, datum, value.toString(), decodeText(value.toString()));
        }
    }
}

bool readExifBlock(Fields& fields, ByteView block)
{
    Exiv2::ExifData exif;
    Exiv2::IptcData iptc;
    Exiv2::XmpData xmp;
    Exiv2::TiffParser::decode(exif, iptc, xmp, block.data(), std::uint32_t(block.size()));
    addFields(fields, exif);
    addFields(fields, iptc);
    addFields(fields, xmp);
    return true;
}

bool readIptcBlock(Fields& fields, ByteView block)
{
    Exiv2::IptcData iptc;
    const int status = Exiv2::IptcParser::decode(iptc, block.data(), std::uint32_t(block.size()));
    addFields(fields, iptc);
    return status == 0 && !iptc.empty();
}

bool readXmpBlock(Fields& fields, ByteView block)
{
    const std::string packet = withoutPadding(std::string(textOf(block)));
    Exiv2::XmpData xmp;
    const int status = Exiv2::XmpParser::decode(xmp, packet);
    addFields(fields, xmp);
    return status == 0 && (!xmp.empty() || contains(block, "rdf:RDF"));
}

bool readWholeFile(Fields& fields, ByteView file)
{
    const auto image = Exiv2::ImageFactory::open(file.data(), long(file.size()));
    image->readMetadata();
    addFields(fields, image->exifData());
    addFields(fields, image->iptcData());
    addFields(fields, image->xmpData());
    return true;
}

/// `read` returns whether it understood the block.
void readBlock(Fields& fields, ByteView block, bool (*read)(Fields&, ByteView))
{
    hasSkippedData = false;
    try {
        if (block.empty() || (read(fields, block) && !hasSkippedData)) {
            return;
        }
    } catch (const std::exception&) {
        // Exiv2 throws its own errors, and those of the standard library for sizes that make no sense.
    }
    fields.push_back({.key = std::string(unreadableKey), .value = hashText(block)});
}

Fields readAllFields(const MetadataBlocks& blocks)
{
    [[maybe_unused]] static const bool isStarted = (startExiv2(), true);
    static std::mutex mutex; // The XMP parser registers each new namespace in one table for the whole process.
    const std::scoped_lock lock(mutex);

    Fields fields;
    readBlock(fields, blocks.file, readWholeFile);
    for (const Bytes& block : blocks.exif) {
        readBlock(fields, block, readExifBlock);
    }
    for (const Bytes& block : blocks.iptc) {
        readBlock(fields, block, readIptcBlock);
    }
    for (const Bytes& block : blocks.xmp) {
        readBlock(fields, block, readXmpBlock);
    }
    return fields;
}

} // namespace

decltype(readFields)* const tinctFieldReader = readAllFields;

} // namespace tinct
