#include "core/search/Seams.h"

#include "core/search/TransformFit.h"

#include <QLineF>
#include <QPolygonF>

#include <optional>

namespace tinct {
namespace {

constexpr int samplesPerSide = 40;
constexpr double reach = 1.6;   ///< In pixels to each side of the outline, which is known to about one.
constexpr int faintestStep = 8; ///< In levels: above what compression leaves in a flat area.

/// Of the outline. Along a line through a photo it is near a tenth, and a crop at the horizon adds a quarter.
constexpr double leastSeamShare = 0.45;

int stepBetween(QRgb first, QRgb second)
{
    return std::max({std::abs(qRed(first) - qRed(second)), std::abs(qGreen(first) - qGreen(second)),
                     std::abs(qBlue(first) - qBlue(second)), std::abs(qAlpha(first) - qAlpha(second))});
}

/// Whether the color changes much more across `point` than just outside it. Nothing at the picture's own edge.
std::optional<bool> isSeamAt(const QImage& pixels, QPointF point, QPointF outward)
{
    const QPoint inside = (point - reach * outward).toPoint();
    const QPoint outside = (point + reach * outward).toPoint();
    const QPoint beyond = (point + 3 * reach * outward).toPoint();
    if (!pixels.valid(inside) || !pixels.valid(outside) || !pixels.valid(beyond)) {
        return std::nullopt;
    }
    return stepBetween(pixels.pixel(inside), pixels.pixel(outside))
         > faintestStep + 1.5 * stepBetween(pixels.pixel(outside), pixels.pixel(beyond));
}

} // namespace

bool hasSeamsAround(const QImage& outer, const QTransform& placement)
{
    const QTransform toPixels = placement * unitSquareToPixels(outer.size());
    const QPolygonF corners = toPixels.map(QPolygonF(QRectF(0, 0, 1, 1)));
    const double handedness = toPixels.determinant() > 0 ? 1 : -1;
    int samples = 0;
    int seams = 0;
    for (qsizetype corner = 1; corner < corners.size(); ++corner) {
        const QLineF side(corners[corner - 1], corners[corner]);
        const QPointF outward = handedness * QPointF(side.dy(), -side.dx()) / std::max(side.length(), 1.0);
        for (int i = 0; i < samplesPerSide; ++i) {
            if (const std::optional<bool> isSeam = isSeamAt(outer, side.pointAt((i + 0.5) / samplesPerSide), outward)) {
                ++samples;
                seams += *isSeam ? 1 : 0;
            }
        }
    }
    return seams > leastSeamShare * samples;
}

} // namespace tinct
