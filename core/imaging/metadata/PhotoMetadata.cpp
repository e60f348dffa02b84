#include "core/imaging/metadata/PhotoMetadata.h"

#include "core/imaging/metadata/Dates.h"

#include <QStringList>

#include <algorithm>

namespace tinct {
namespace {

using Fields = std::span<const MetadataField>;

constexpr std::string_view orientationKey = "Exif.Image.Orientation";
constexpr std::string_view makeKey = "Exif.Image.Make";
constexpr std::string_view modelKey = "Exif.Image.Model";
constexpr std::string_view colorSpaceKey = "Exif.Photo.ColorSpace";
constexpr std::string_view interoperabilityKey = "Exif.Iop.InteroperabilityIndex";

/// Widths and heights, in order of trust.
constexpr auto sizeKeys = std::to_array<std::array<std::string_view, 2>>({
    {"Exif.Photo.PixelXDimension", "Exif.Photo.PixelYDimension"},
    {"Xmp.exif.PixelXDimension", "Xmp.exif.PixelYDimension"},
});

struct DateSource {
    std::string_view key;
    bool isOfExposure;        ///< Otherwise it may be when the file was made or saved.
    std::string_view restKey; ///< The field that goes on where this one ends, after `separator`.
    char separator = ' ';
};

/// In order of trust. Fractions of a second tell the frames of a burst apart.
constexpr auto dateSources = std::to_array<DateSource>({
    {"Exif.Photo.DateTimeOriginal", true, "Exif.Photo.SubSecTimeOriginal", '.'},
    {"Exif.Image.DateTimeOriginal", true, "Exif.Photo.SubSecTimeOriginal", '.'},
    {"Exif.Photo.DateTimeDigitized", true, "Exif.Photo.SubSecTimeOriginal", '.'},
    {"Xmp.exif.DateTimeOriginal", true},
    {"Xmp.photoshop.DateCreated", true},
    {"Iptc.Application2.DateCreated", true, "Iptc.Application2.TimeCreated"},
    {"Xmp.exif.DateTimeDigitized", false},
    {"Xmp.xmp.CreateDate", false},
    {"Iptc.Application2.DigitizationDate", false, "Iptc.Application2.DigitizationTime"},
    {"Png.Creation Time", false},
    {"Exif.Image.DateTime", false},
    {"Xmp.xmp.ModifyDate", false},
    {"Xmp.tiff.DateTime", false},
    {"File.ModifyDate", false},
});

std::vector<std::string_view> usedKeys()
{
    std::vector keys{orientationKey, makeKey, modelKey, colorSpaceKey, interoperabilityKey};
    for (const auto& [width, height] : sizeKeys) {
        keys.insert(keys.end(), {width, height});
    }
    for (const DateSource& source : dateSources) {
        keys.insert(keys.end(), {source.key, source.restKey});
    }
    return keys;
}

QString textOf(Fields fields, std::string_view key)
{
    constexpr std::size_t longest = 128;
    const MetadataField* field = findField(fields, key);
    return field != nullptr
             ? decodeText(field->value.substr(0, std::min(field->value.find('\0'), longest))).simplified()
             : QString();
}

int numberOf(Fields fields, std::string_view key)
{
    return textOf(fields, key).section(' ', 0, 0).toInt();
}

bool isMarkedAdobeRgb(Fields fields)
{
    constexpr int srgb = 1;     // A program that converts to sRGB sets this, and may leave the camera's "R03" behind.
    constexpr int adobeRgb = 2; // Not in the standard, but Sony writes it.
    const int space = numberOf(fields, colorSpaceKey);
    return space == adobeRgb || (space != srgb && textOf(fields, interoperabilityKey) == u"R03");
}

void readDate(PhotoMetadata& metadata, Fields fields)
{
    for (const DateSource& source : dateSources) {
        const QString text = textOf(fields, source.key);
        const StatedDate date =
            text.isEmpty() ? StatedDate() : parseDate(text + source.separator + textOf(fields, source.restKey));
        if (date.wallClock.isValid()) {
            metadata.captured = date.wallClock;
            metadata.isCaptureTime = source.isOfExposure && date.isComplete;
            return;
        }
    }
}

} // namespace

PhotoMetadata photoMetadataOf(Fields fields)
{
    PhotoMetadata metadata{.adobeRgb = isMarkedAdobeRgb(fields),
                           .camera = cameraName(textOf(fields, makeKey), textOf(fields, modelKey))};
    if (const int orientation = numberOf(fields, orientationKey); orientation >= 1 && orientation <= 8) {
        metadata.orientation = orientation;
    }
    for (const auto& [width, height] : sizeKeys) {
        if (metadata.describedSize.isEmpty()) {
            metadata.describedSize = {numberOf(fields, width), numberOf(fields, height)};
        }
    }
    readDate(metadata, fields);
    return metadata;
}

PhotoMetadata readPhotoMetadata(MetadataBlocks blocks)
{
    static const std::vector<std::string_view> keys = usedKeys();
    // An edited photo's XMP takes milliseconds to parse, and can add nothing to EXIF that has the capture time.
    const MetadataBlocks later{.iptc = std::exchange(blocks.iptc, {}), .xmp = std::exchange(blocks.xmp, {})};
    std::vector<MetadataField> fields = readFields(blocks, keys);
    if (PhotoMetadata metadata = photoMetadataOf(fields); metadata.captured.isValid() && metadata.isCaptureTime) {
        return metadata;
    }
    std::ranges::move(readFields(later, keys), std::back_inserter(fields));
    return photoMetadataOf(fields);
}

QString cameraName(const QString& make, const QString& model)
{
    static const QStringList companyWords{"ag",          "camera",      "co",      "company", "computer", "corp",
                                          "corporation", "electronics", "imaging", "inc",     "ltd",      "optical"};
    QStringList brand;
    for (const QString& word : QString(make).replace('.', ' ').replace(',', ' ').split(' ', Qt::SkipEmptyParts)) {
        if (model.startsWith(word, Qt::CaseInsensitive)) {
            return model;
        }
        if (!companyWords.contains(word, Qt::CaseInsensitive)) {
            brand.append(word);
        }
    }
    return (brand.join(' ') + ' ' + model).trimmed();
}

} // namespace tinct
