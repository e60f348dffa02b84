#include "core/imaging/Signatures.h"
#include "core/imaging/metadata/Metadata.h"

#include <QObject>
#include <QRegularExpression>
#include <exiv2/exiv2.hpp>

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <numeric>

namespace tinct {
namespace {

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
    Exiv2::XmpParser::initialize();
    std::atexit(Exiv2::XmpParser::terminate); // Frees the namespaces that files have declared.
#if defined(EXV_ENABLE_BMFF) && !EXIV2_TEST_VERSION(0, 28, 3)
    Exiv2::enableBMFF(); // For Canon's CR3.
#endif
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

/// Whether a field is text behind the name of its character set. Pillow changes the type of these when it saves them.
bool isComment(const Exiv2::Metadatum& datum)
{
    const std::string name = datum.tagName();
    return name == "UserComment" || name == "GPSProcessingMethod" || name == "GPSAreaInformation";
}

std::string commentText(const std::string& bytes)
{
    for (const std::string_view characterSet : {"ASCII\0\0\0"sv, "UNICODE\0"sv, "\0\0\0\0\0\0\0\0"sv}) {
        if (bytes.starts_with(characterSet)) {
            return withoutPadding(bytes.substr(characterSet.size()));
        }
    }
    return withoutPadding(bytes);
}

std::string comparableValue(const Exiv2::Metadatum& datum)
{
    const Exiv2::Value& value = datum.value();
    if (isComment(datum)) {
        return commentText(storedBytes(value));
    }
    switch (value.typeId()) {
    case Exiv2::asciiString:
    case Exiv2::string:
        return withoutPadding(storedBytes(value));
    case Exiv2::undefined:
    case Exiv2::unsignedByte:
        if (value.size() == 1) {
            return value.toString(); // A number, which others store in a wider type.
        }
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
    if (isComment(datum)) {
        return decodeText(comparableValue(datum));
    }
    if (datum.typeId() != Exiv2::asciiString && std::size_t(datum.size()) > mostBytes) {
        return QObject::tr("%1 bytes").arg(datum.size());
    }
    return decodeText(datum.print());
}

/// The fields that are asked for, as they are found.
struct Fields {
    [[nodiscard]] bool wantsAll() const { return keys.empty(); }

    [[nodiscard]] bool wants(const Exiv2::Metadatum& datum) const
    {
        return datum.count() > 0 && (wantsAll() || std::ranges::count(keys, datum.key()) > 0);
    }

    void add(const Exiv2::Metadatum& datum, const std::string& label, std::string value, const QString& text)
    {
        if (!value.empty()) {
            found.push_back({datum.key(), std::move(value), decodeText(label.empty() ? datum.tagName() : label), text});
        }
    }

    std::span<const std::string_view> keys;
    std::vector<MetadataField> found;
};

bool isInMakerNotes(const Exiv2::Exifdatum& datum)
{
    return datum.groupName() == "MakerNote" || Exiv2::ExifTags::isMakerGroup(datum.groupName());
}

/// Empty if Exiv2 does not know this maker's notes.
std::string hashOfMakerFields(const Exiv2::ExifData& exif)
{
    std::string values;
    for (const Exiv2::Exifdatum& datum : exif) {
        // The group "MakerNote" is Exiv2's own record of where the notes are. Previews count no more than thumbnails
        // do.
        if (isInMakerNotes(datum) && datum.groupName() != "MakerNote" && !contains(bytesOf(datum.key()), "Preview")) {
            values += std::to_string(datum.tag()) + '=' + storedBytes(datum.value());
        }
    }
    return values.empty() ? values : hashText(bytesOf(values));
}

void addFields(Fields& fields, const Exiv2::ExifData& exif)
{
    for (const Exiv2::Exifdatum& datum : exif) {
        if (!fields.wants(datum) || isInMakerNotes(datum)) {
            continue;
        }
        if (datum.key() == "Exif.Photo.MakerNote") {
            fields.found.push_back({.key = datum.key(),
                                    .value = hashText(bytesOf(storedBytes(datum.value()))),
                                    .decodedValue = hashOfMakerFields(exif)});
        } else {
            fields.add(datum, datum.tagLabel(), comparableValue(datum),
                       fields.wantsAll() ? readableValue(datum) : QString());
        }
    }
}

void addFields(Fields& fields, const Exiv2::IptcData& iptc)
{
    for (const Exiv2::Iptcdatum& datum : iptc) {
        if (fields.wants(datum)) {
            fields.add(datum, datum.tagLabel(), comparableValue(datum), decodeText(datum.toString()));
        }
    }
}

void addFields(Fields& fields, const Exiv2::XmpData& xmp)
{
    for (const Exiv2::Xmpdatum& datum : xmp) {
        if (!fields.wants(datum)) {
            continue;
        }
        // The last name in the path. Exiv2's own label throws for a member of a structure in an unknown namespace.
        const std::string label = datum.tagName().substr(datum.tagName().rfind(':') + 1);
        const auto add = [&](const std::string& text, const std::string& language = {}) {
            fields.add(datum, label, text.empty() || language.empty() ? text : language + ' ' + text, decodeText(text));
        };
        const Exiv2::Value& value = datum.value();
        if (const auto* text = dynamic_cast<const Exiv2::XmpTextValue*>(&value)) {
            add(text->value_);
        } else if (const auto* languages = dynamic_cast<const Exiv2::LangAltValue*>(&value)) {
            for (const auto& [language, translation] : languages->value_) {
                add(translation, language);
            }
        } else if (value.typeId() == Exiv2::xmpBag) {
            for (decltype(value.count()) i = 0; i < value.count(); ++i) {
                add(value.toString(i));
            }
        } else {
            add(value.toString());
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
    if (fields.wantsAll()) {
        fields.found.push_back({.key = std::string(unreadableKey), .value = hashText(block)});
    }
}

std::vector<MetadataField> readWithExiv2(const MetadataBlocks& blocks, std::span<const std::string_view> keys)
{
    [[maybe_unused]] static const bool isStarted = (startExiv2(), true);
    static std::mutex mutex; // The XMP parser registers each new namespace in one table for the whole process.
    const std::scoped_lock lock(mutex);

    Fields fields{.keys = keys, .found = blocks.fields};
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
    return std::move(fields.found);
}

} // namespace

decltype(readFields)* const tinctFieldReader = readWithExiv2;

} // namespace tinct
