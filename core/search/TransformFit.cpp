#include "core/search/TransformFit.h"

#include <Eigen/Cholesky>

namespace tinct {
namespace {

constexpr double unit = 256;       ///< Pixels. Coordinates near 1 keep the normal equations well conditioned.
constexpr float axisWeight = 2.0F; ///< An axis is known to about a fifth of its length, a center to a pixel or two.
constexpr float perspectiveCost = 0.002F;

QPointF centerOf(const Region& region)
{
    return {region.x, region.y};
}

/// From pixels to units around the mean center of one side of the pairs.
QTransform normalization(std::span<const RegionPair> pairs, Region RegionPair::* side)
{
    QPointF mean;
    for (const RegionPair& pair : pairs) {
        mean += centerOf(pair.*side) / static_cast<double>(pairs.size());
    }
    return {1 / unit, 0, 0, 1 / unit, -mean.x() / unit, -mean.y() / unit};
}

} // namespace

RegionMap::RegionMap(const QTransform& transform)
{
    const std::array values{transform.m11(), transform.m21(), transform.m31(), transform.m12(), transform.m22(),
                            transform.m32(), transform.m13(), transform.m23(), transform.m33()};
    std::ranges::copy(values, m.begin());
}

QTransform frameOf(const Region& region)
{
    return {region.ux, region.uy, region.vx, region.vy, region.x, region.y};
}

QTransform affineBetween(const RegionPair& pair)
{
    return frameOf(pair.from).inverted() * frameOf(pair.to);
}

QTransform fitTransform(std::span<const RegionPair> pairs, const FitOptions& options)
{
    const auto& [guess, typicalError, hasPerspective] = options;
    using Unknowns = Eigen::Matrix<double, 8, 1>;
    const QTransform source = normalization(pairs, &RegionPair::from);
    const QTransform target = normalization(pairs, &RegionPair::to);
    Eigen::Matrix<double, 8, 8> normal = Unknowns{0, 0, 0, 0, 0, 0, perspectiveCost, perspectiveCost}.asDiagonal();
    Unknowns moments = Unknowns::Zero();
    const auto add = [&](const Unknowns& row, double value, double weight) {
        normal.noalias() += (weight * row) * row.transpose();
        moments += weight * value * row;
    };
    // The axes constrain each row of the linear part alone, so they are summed apart and added once.
    Eigen::Matrix2d axisNormal = Eigen::Matrix2d::Zero();
    Eigen::Matrix2d axisMoments = Eigen::Matrix2d::Zero();
    for (const auto& [from, to] : pairs) {
        const QPointF error = guess ? (guess->map(centerOf(from)) - centerOf(to)) / typicalError : QPointF();
        const double weight = 1 / (1 + QPointF::dotProduct(error, error));
        const QPointF p = source.map(centerOf(from));
        const QPointF q = target.map(centerOf(to));
        const QPointF bend = hasPerspective ? -q : QPointF();
        add({p.x(), p.y(), 1, 0, 0, 0, bend.x() * p.x(), bend.x() * p.y()}, q.x(), weight);
        add({0, 0, 0, p.x(), p.y(), 1, bend.y() * p.x(), bend.y() * p.y()}, q.y(), weight);

        const Eigen::Matrix2d axes{{from.ux, from.vx}, {from.uy, from.vy}};
        const double gain = weight * axisWeight * axisWeight / (unit * unit);
        axisNormal += gain * axes * axes.transpose();
        axisMoments += gain * axes * Eigen::Matrix2d{{to.ux, to.uy}, {to.vx, to.vy}};
    }
    for (const Eigen::Index row : {0, 1}) {
        normal.block<2, 2>(3 * row, 3 * row) += axisNormal;
        moments.segment<2>(3 * row) += axisMoments.col(row);
    }
    const Unknowns h = normal.ldlt().solve(moments);
    return source * QTransform(h[0], h[3], h[6], h[1], h[4], h[7], h[2], h[5], 1) * target.inverted();
}

QTransform betweenUnitSquares(const QTransform& transform, QSize from, QSize to)
{
    return unitSquareToPixels(from) * transform * unitSquareToPixels(to).inverted();
}

QTransform unitSquareToPixels(QSize size)
{
    return {static_cast<double>(size.width()), 0, 0, static_cast<double>(size.height()), -0.5, -0.5};
}

} // namespace tinct
