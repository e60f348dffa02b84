#include "core/imaging/inventory/Originality.h"

#include <QRegularExpression>

namespace tinct {
namespace {

/// A camera writes its firmware's version in the same field, so only a known name tells.
bool namesEditor(const MetadataField* software)
{
    static const QRegularExpression editors(
        QStringLiteral("photoshop|lightroom|camera raw|gimp|darktable|rawtherapee|capture one|affinity|pixelmator|"
                       "luminar|dxo|topaz|snapseed|instagram|vsco|picasa|paint|irfanview|xnview|acdsee|faststone|"
                       "magick|krita|photoscape|photo editor|^photos |^google$"),
        QRegularExpression::CaseInsensitiveOption);
    return software != nullptr && editors.match(software->text).hasMatch();
}

} // namespace

int originalityOf(const FileParts& parts, std::span<const MetadataField> fields, bool hasDescribedSize)
{
    const auto has = [&](std::string_view key) { return findField(fields, key) != nullptr; };
    if (!has("Exif.Image.Make") && !has("Exif.Image.Model") && !has("Exif.Photo.MakerNote")) {
        return parts.cameraEncoding == rawEncoding ? rawEncoding : 0;
    }
    const bool hasThumbnail = has("Exif.Thumbnail.JPEGInterchangeFormat");
    const bool isEdited = namesEditor(findField(fields, "Exif.Image.Software"));
    // Any one sign also occurs in exports: Apple's have their own tables, and libvips updates the size and thumbnail.
    const bool hasEverySign = parts.cameraEncoding >= tiledHeicEncoding
                           || (parts.cameraEncoding > untiledHeifEncoding && hasDescribedSize && hasThumbnail);
    return 1 + parts.cameraEncoding + (hasThumbnail ? 1 : 0) + (has("Exif.Photo.MakerNote") ? 3 : 0)
         + (hasDescribedSize ? 8 : 0) + (isEdited ? 0 : 8)
         + (hasEverySign && !isEdited ? Inventory::likelyOriginal : 0);
}

} // namespace tinct
