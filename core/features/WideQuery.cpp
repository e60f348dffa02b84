#include "core/features/WideQuery.h"

#include "core/features/Descriptors.h"
#include "core/imaging/Pixels.h"

#include <QPainter>

namespace tinct {
namespace {

/// The values were chosen on the sets in docs/matching.md.
struct WideQueryOptions {
    DetectorOptions detector{.count = 1200, .rivalShare = 0.8F};
    int featureBudget = 12'000;    ///< Regions times words, which the time of a search follows.
    int mostWords = 32;            ///< For a region. Only a picture with few regions can afford so many.
    int largestDetail = 200 * 150; ///< In pixels.
    double detailZoom = 0.75;      ///< More would add regions that are finer than any that a photo stores.
    double margin = 30;            ///< Of surroundings around a part, in pixels after zooming.
    double largestMargin = 0.125;  ///< As a share of the part's short side, so that a small object is not outweighed.
};

constexpr WideQueryOptions options;

/// Keeps the regions whose centers are in `part`, and makes its corner their origin.
Descriptors cropped(const Descriptors& all, QRect part)
{
    Descriptors kept{.size = part.size()};
    std::vector<Eigen::Index> rows;
    for (Eigen::Index row = 0; Region region : all.regions) {
        if (QRectF(part).contains(region.x, region.y)) {
            region.x -= static_cast<float>(part.x());
            region.y -= static_cast<float>(part.y());
            kept.regions.push_back(region);
            rows.push_back(row);
        }
        ++row;
    }
    kept.shapes = all.shapes(rows, Eigen::all);
    kept.colors = all.colors(rows, Eigen::all);
    return kept;
}

LocalFeatures encodeWithinBudget(Descriptors descriptors, const FeatureModel& model)
{
    const int regions = std::max(1, static_cast<int>(descriptors.regions.size()));
    return model.encode(std::move(descriptors), std::min(options.featureBudget / regions, options.mostWords));
}

} // namespace

bool isLikelyDetail(QSize size)
{
    return std::int64_t{size.width()} * size.height() <= options.largestDetail;
}

LocalFeatures extractWideQuery(const QImage& pixels, const FeatureModel& model)
{
    QSize size = workingSize(pixels.size());
    if (isLikelyDetail(pixels.size())) {
        size = size.boundedTo((pixels.size() * options.detailZoom).expandedTo({1, 1}));
    }
    return encodeWithinBudget(describeUnscaled(resized(pixels, size), Palette::builtIn(), options.detector), model);
}

LocalFeatures extractWideQuery(const QImage& pixels, const QImage& whole, const QRectF& part, const FeatureModel& model)
{
    // Other photos show the part as small as this one does, or filling the frame. The geometric mean suits both.
    const double widthInWhole = part.width() * workingSize(whole.size()).width() / whole.width();
    const QSize alone = workingSize(pixels.size());
    const QSize size = (alone * std::min(1.0, std::sqrt(widthInWhole / alone.width()))).expandedTo({1, 1});

    const QTransform wholeToPart = QTransform::fromTranslate(-part.x(), -part.y())
                                 * QTransform::fromScale(size.width() / part.width(), size.height() / part.height());
    const int margin = qRound(std::min(options.margin, options.largestMargin * std::min(size.width(), size.height())));
    const QRect inner({}, size);
    const QRect outer = ((inner + (QMargins() + margin)) & wholeToPart.mapRect(QRectF(whole.rect())).toRect()) | inner;

    QImage picture(outer.size(), pixels.format());
    picture.fill(Qt::gray);
    QPainter painter(&picture);
    painter.setCompositionMode(QPainter::CompositionMode_Source);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.setTransform(wholeToPart * QTransform::fromTranslate(-outer.x(), -outer.y()));
    painter.drawImage(0, 0, whole);
    painter.resetTransform();
    painter.drawImage(-outer.topLeft(), resized(pixels, size));
    painter.end();

    const Descriptors all = describeUnscaled(picture, Palette::builtIn(), options.detector);
    return encodeWithinBudget(cropped(all, inner.translated(-outer.topLeft())), model);
}

} // namespace tinct
