#pragma once

#include "core/imaging/Decode.h"
#include "tests/support/Scenes.h"

#include <QTest>

namespace tinct::test {

/// A photo without sharp edges, which lossy formats keep well.
[[nodiscard]] inline QImage softScene(QSize size = {160, 112})
{
    const QImage coarse = scene(7, {160, 112}).scaled(10, 7, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    return coarse.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
        .convertToFormat(QImage::Format_RGBX8888);
}

[[nodiscard]] inline QImage decoded(ByteView file)
{
    return decodePicture(file, {}).pixels;
}

/// The mean difference a color sample, in levels of 255. Alpha counts too, and colors that it hides do not.
[[nodiscard]] inline double difference(const QImage& first, const QImage& second)
{
    if (first.size() != second.size() || first.isNull()) {
        return 255;
    }
    const QImage a = first.convertToFormat(QImage::Format_RGBA8888_Premultiplied);
    const QImage b = second.convertToFormat(QImage::Format_RGBA8888_Premultiplied);
    const auto apart = [](int x, int y) { return std::abs(x - y); };
    const double sum =
        std::transform_reduce(a.constBits(), a.constBits() + a.sizeInBytes(), b.constBits(), 0.0, std::plus(), apart);
    return sum / (0.75 * double(a.sizeInBytes()));
}

} // namespace tinct::test

#define VERIFY_ALIKE(actual, expected, levels)                                                                         \
    do {                                                                                                               \
        const double apart = tinct::test::difference(actual, expected);                                                \
        QVERIFY2(apart <= (levels), qPrintable(QStringLiteral("%1 levels apart").arg(apart)));                         \
    } while (false)
