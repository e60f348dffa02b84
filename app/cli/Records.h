#pragma once

#include "core/catalog/Photo.h"
#include "core/color/MainColors.h"
#include "core/imaging/Picture.h"

#include <QJsonArray>
#include <QJsonObject>

/// What several commands print alike.
namespace tinct::cli {

/// Says how many photos a folder lacks, and until when they are kept.
[[nodiscard]] QString toLine(const MissingPhotos& missing);

/// With "width", "height", "format", and whichever of "captured", "camera" and "warning" are known.
[[nodiscard]] QJsonObject toJson(const PhotoInfo& info);

/// Each as {"hex", "share"}.
[[nodiscard]] QJsonArray toJson(std::span<const ColorShare> colors);

/// Each with its share, a bar and its name.
[[nodiscard]] QStringList toLines(std::span<const ColorShare> colors);

/// Without the digits that only say how a float is stored.
[[nodiscard]] double rounded(float value);

} // namespace tinct::cli
