#include "core/imaging/inventory/FieldHoldings.h"

#include "core/imaging/metadata/Dates.h"

#include <QObject>
#include <QRegularExpression>

#include <algorithm>

namespace tinct {
namespace {

using Fields = std::span<const MetadataField>;

/// Matches the whole of a text against any of the patterns.
QRegularExpression anyOf(const QStringList& patterns)
{
    return QRegularExpression(QRegularExpression::anchoredPattern(patterns.join('|')));
}

bool matches(const QRegularExpression& pattern, const std::string& text)
{
    return pattern.match(QString::fromLatin1(QByteArrayView(text))).hasMatch();
}

/// The allow-list: fields that describe how the pixels are stored, or which program stored them. Color spaces are
/// among them because the inventory has an item of its own for that.
bool isRewrittenBySaving(const MetadataField& field)
{
    static const QRegularExpression keys = anyOf({
        R"((Exif\.(Image|Thumbnail)|Xmp\.tiff)\.(ImageWidth|ImageLength|BitsPerSample|SamplesPerPixel|Orientation))",
        R"((Exif\.(Image|Thumbnail)|Xmp\.tiff)\.(Compression|PhotometricInterpretation|PlanarConfiguration))",
        R"((Exif\.(Image|Thumbnail)|Xmp\.tiff)\.([XY]Resolution|ResolutionUnit|YCbCr(Positioning|SubSampling)))",
        R"(Exif\.(Image|Thumbnail)\.((Strip|Tile)(Offsets|ByteCounts)|RowsPerStrip|Tile(Width|Length)))",
        R"(Exif\.(Image|Thumbnail)\.(NewSubfileType|FillOrder|Predictor|SampleFormat|ExtraSamples|JPEGTables))",
        R"(Exif\.(Image|Thumbnail)\.JPEGInterchangeFormat(Length)?)",
        R"(Exif\.Image\.(ExifTag|GPSTag|XMLPacket|IPTCNAA|0x511[012]|0x030[13]))",
        R"(Exif\.(Image|Photo)\.(0xea1[cd]|Padding|OffsetSchema))", // Room that Windows leaves for later edits.
        R"((Exif\.Photo|Xmp\.exif)\.(Pixel[XY]Dimension|ColorSpace|ComponentsConfiguration|CompressedBitsPerPixel))",
        R"((Exif\.Photo|Xmp\.exif)\.(ExifVersion|FlashpixVersion|InteroperabilityTag))",
        R"((Exif\.GPSInfo|Xmp\.exif)\.GPSVersionID)",
        R"(Exif\.Iop\.(InteroperabilityIndex|InteroperabilityVersion|RelatedImage(Width|Length)))",
        R"(Iptc\.(Envelope\.(ModelVersion|CharacterSet)|Application2\.(RecordVersion|Program|ProgramVersion)))",
        R"(Exif\.Image\.(Processing)?Software|Xmp\.tiff\.Software|Xmp\.xmp\.CreatorTool|Png\.[Ss]oftware)",
        R"(Xmp\.(tiff|exif)\.NativeDigest|Xmp\.dc\.format|Xmp\.photoshop\.(ColorMode|ICCProfile|LegacyIPTCDigest))",
        R"(Xmp\.xmpMM\.InstanceID|Xmp\.xmp\.(MetadataDate|Thumbnails.*))",
        R"(Exif\.Photo\.(SubSecTime|OffsetTime))", // They only refine the time of saving.
        // ImageMagick's notes on the file that it read.
        R"(Png\.(date:(create|modify|timestamp)|jpeg:(colorspace|sampling-factor)))",
        R"(Png\.icc:(copyright|description|manufacturer|model))",
    });
    static const QRegularExpression encoderBanners = anyOf({
        R"(CREATOR: gd-jpeg v[\d.]+ \(using IJG JPEG v\d+\), (default quality|quality = \d+))",
        R"(Lav[cf][\d.]+)",
        R"(Created with (The )?GIMP( on a Mac)?)",
        R"(File written by Adobe Photoshop.{0,2} [\d.]+)",
        R"(LEAD Technologies Inc\. V[\d.]+)",
        R"(Intel\(R\) (IPP )?JPEG (Library,|encoder) (version )?\[?[\d.]+\]?)",
        R"(Optimized by JPEGmini [\w.]+( 0x[\da-f]+)?)",
        R"(Compressed by jpeg-recompress|AppleMark|CS=ITU601)",
    });
    return matches(keys, field.key) || (field.key == "File.Comment" && matches(encoderBanners, field.value));
}

bool hasKeyStartingWith(Fields fields, std::string_view start)
{
    return std::ranges::any_of(fields, [&](const MetadataField& field) { return field.key.starts_with(start); });
}

/// In a PNG, ImageMagick repeats each EXIF field as text.
bool repeatsExif(const MetadataField& field, Fields fields)
{
    return field.key.starts_with("Png.exif:")
        && hasKeyStartingWith(fields, field.key.starts_with("Png.exif:GPS") ? "Exif.GPSInfo." : "Exif.");
}

struct Topic {
    const char* name;
    QRegularExpression keys;
    bool needsLabel; ///< Whether a value means nothing without its field's name.
};

constexpr auto captureDate = QT_TR_NOOP("Capture date");
constexpr auto modificationDate = QT_TR_NOOP("Modification date");

const Topic& topicOf(const MetadataField& field)
{
    static const std::vector<Topic> topics{
        {QT_TR_NOOP("Data that could not be read"), anyOf({"Unreadable"}), false},
        {QT_TR_NOOP("Maker notes"), anyOf({R"(.*\.(MakerNote|hdrp_makernote|HdrPlusMakernote|DNGPrivateData))"}),
         false},
        {QT_TR_NOOP("Faces"), anyOf({R"(Xmp\.(mwg-rs|MP|apple-fi)\..*|.*\.PersonInImage.*)"}), true},
        {QT_TR_NOOP("Location"), anyOf({R"(.*\.GPS(Latitude|Longitude)(Ref)?)"}), false},
        {QT_TR_NOOP("Location"), anyOf({R"(.*\.(GPS.*|City|(Province)?State|Country.*|(Sub)?Location.*))"}), true},
        {QT_TR_NOOP("Keywords"), anyOf({R"(.*\.(subject|hierarchicalSubject|(XP)?Keywords|TagsList|LastKeyword.*))"}),
         false},
        {QT_TR_NOOP("Caption"), anyOf({R"(.*\.([Dd]escription|ImageDescription|Caption|Headline|XPSubject))"}), false},
        {QT_TR_NOOP("Title"), anyOf({R"(.*\.([Tt]itle|XPTitle|ObjectName|DocumentName))"}), false},
        {QT_TR_NOOP("Comment"), anyOf({R"(.*\.(User|XP)?Comment)"}), false},
        {QT_TR_NOOP("Rating"), anyOf({R"(.*\.Rating)"}), false},
        {QT_TR_NOOP("Rating"), anyOf({R"(.*\.(RatingPercent|(Color|Pick)?Label|Urgency))"}), true},
        {QT_TR_NOOP("Author"), anyOf({R"(.*\.(Artist|creator|Byline|(XP)?Author))"}), false},
        {QT_TR_NOOP("Copyright"), anyOf({R"(.*\.(Copyright|rights))"}), false},
        {modificationDate, anyOf({R"((Exif\.Image|Xmp\.tiff)\.DateTime|(Xmp\.xmp|File)\.ModifyDate)"}), false},
        {captureDate, anyOf({R"(.*\.(DateTime(Original|Digitized)|DateCreated|CreateDate|Creation Time))"}), false},
        {captureDate, anyOf({R"(.*\.((SubSec|Offset)Time.*|TimeCreated|Digitization.*))"}), true},
        {QT_TR_NOOP("Camera"), anyOf({R"(.*\.(Make|Model|Lens|LensMake|LensModel))"}), false},
        {QT_TR_NOOP("Edits"), anyOf({R"(Xmp\.(crs|darktable|xmpMM)\..*)"}), true},
        {QT_TR_NOOP("Camera settings"), anyOf({R"((Exif\.Photo|Xmp\.(exif|exifEX|aux))\..*)"}), true},
        {QT_TR_NOOP("Text"), anyOf({R"(Png\..*)"}), true},
    };
    static const Topic other{QT_TR_NOOP("Other metadata"), {}, true};
    const auto found = std::ranges::find_if(topics, [&](const Topic& topic) { return matches(topic.keys, field.key); });
    return found != topics.end() ? *found : other;
}

/// "48.1° N" for both of the fields in which EXIF keeps a coordinate. Empty for any other field.
QString coordinateText(const MetadataField& field, Fields fields)
{
    for (const std::string key : {"Exif.GPSInfo.GPSLatitude", "Exif.GPSInfo.GPSLongitude"}) {
        const MetadataField* angle = field.key.starts_with(key) ? findField(fields, key) : nullptr;
        if (angle != nullptr) {
            double degrees = 0;
            double unit = 1;
            for (const QString& fraction : QString::fromStdString(angle->value).split(' ')) {
                degrees +=
                    unit * fraction.section('/', 0, 0).toDouble() / std::max(fraction.section('/', 1).toDouble(), 1.0);
                unit /= 60;
            }
            const MetadataField* side = findField(fields, key + "Ref");
            return QStringLiteral("%1° %2").arg(degrees, 0, 'g', 7).arg(side != nullptr ? side->value.c_str() : "");
        }
    }
    return {};
}

Holding holdingOf(const MetadataField& field, const Topic& topic, Fields fields)
{
    constexpr int longest = 200;
    const QString coordinate = coordinateText(field, fields);
    const QString value = !coordinate.isEmpty() ? coordinate
                        : topic.needsLabel      ? field.label + ": " + field.text
                                                : field.text;
    return {QObject::tr(topic.name), (value.size() > longest ? value.left(longest) + u'…' : value).simplified()};
}

ContentHash hashOfField(const std::string& key, const std::string& value)
{
    return hashOf(bytesOf(key + '\0' + value));
}

} // namespace

std::vector<Inventory::Item> itemsOf(Fields fields)
{
    // ImageMagick stamps every PNG with the time of the conversion.
    const bool isStampedByConverter = hasKeyStartingWith(fields, "Png.date:");
    std::vector<Inventory::Item> items;
    std::vector<std::size_t> modificationDates;
    bool hasCaptureDate = false;
    for (const MetadataField& field : fields) {
        if (isRewrittenBySaving(field) || repeatsExif(field, fields)
            || (isStampedByConverter && field.key == "File.ModifyDate")) {
            continue;
        }
        const Topic& topic = topicOf(field);
        hasCaptureDate |= topic.name == captureDate && !topic.needsLabel && parseDate(field.text).wallClock.isValid();
        if (topic.name == modificationDate) {
            modificationDates.push_back(items.size());
        }
        items.push_back(
            {.holding = holdingOf(field, topic, fields),
             .hash = hashOfField(field.key, field.value),
             .otherHash = hashOfField(field.key, field.decodedValue.empty() ? field.value : field.decodedValue)});
    }
    for (const std::size_t index : modificationDates) {
        items[index].isWorthKeeping = !hasCaptureDate;
    }
    return items;
}

} // namespace tinct
