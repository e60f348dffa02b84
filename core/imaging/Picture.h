#pragma once

#include <QDateTime>
#include <QImage>
#include <QString>

namespace tinct {

/// What a file says about its photo.
struct PhotoInfo {
    QSize size;         ///< Full and upright, in pixels.
    QString format;     ///< As users know it: "JPEG", "HEIC", "RAW".
    QDateTime captured; ///< The camera's wall clock, held as UTC. Invalid if the file does not say.
    QString camera;     ///< Make and model, or empty.
    QString warning;    ///< Set if only part of the picture could be read.
    /// False if `captured` only stands in for the moment of the exposure: it is when the file was saved, or a day
    /// without a time. Such a date is good for sorting, but says nothing about whether two files are one exposure.
    bool isCaptureTime = true;

    /// The moment of the exposure, or an invalid one if it is not known.
    [[nodiscard]] QDateTime captureTime() const { return isCaptureTime ? captured : QDateTime(); }
};

struct Picture {
    /// Upright sRGB, usually reduced. Like every QImage in core it is Format_RGBX8888 or, only if some pixel is not
    /// opaque, Format_RGBA8888.
    QImage pixels;
    PhotoInfo info;
};

} // namespace tinct
