#include "core/features/LocalFeatures.h"

#include "core/base/Error.h"

#include <algorithm>

namespace tinct {
namespace {

constexpr float stepsPerPixel = 32;
constexpr int largestSide = 2048;
constexpr int exponentBits = 4;
constexpr int axisBits = 7;
constexpr int largestAxis = 63;
constexpr int largestExponent = (1 << exponentBits) - 1;

float axisUnit(std::uint32_t exponent)
{
    return static_cast<float>(1U << exponent) / 128;
}

std::uint16_t packCoordinate(float value)
{
    return static_cast<std::uint16_t>(std::lrint(std::clamp(value * stepsPerPixel, 0.0F, 65535.0F)));
}

} // namespace

PackedRegion::PackedRegion(const Region& region)
    : m_x(packCoordinate(region.x))
    , m_y(packCoordinate(region.y))
{
    const float longest =
        std::max({std::abs(region.ux), std::abs(region.uy), std::abs(region.vx), std::abs(region.vy)});
    std::uint32_t exponent = 0;
    while (exponent < largestExponent && longest > largestAxis * axisUnit(exponent)) {
        ++exponent;
    }
    for (const float value : {region.vy, region.vx, region.uy, region.ux}) {
        const long rounded = std::clamp<long>(std::lrint(value / axisUnit(exponent)), -largestAxis, largestAxis);
        m_axes = m_axes << axisBits | static_cast<std::uint32_t>(rounded + largestAxis);
    }
    m_axes = m_axes << exponentBits | exponent;
}

Region PackedRegion::unpacked() const
{
    const float unit = axisUnit(m_axes & largestExponent);
    const auto axis = [&](int index) {
        const auto stored = static_cast<int>(m_axes >> (exponentBits + index * axisBits) & ((1U << axisBits) - 1));
        return unit * static_cast<float>(stored - largestAxis);
    };
    return {static_cast<float>(m_x) / stepsPerPixel,
            static_cast<float>(m_y) / stepsPerPixel,
            axis(0),
            axis(1),
            axis(2),
            axis(3)};
}

Bytes LocalFeatures::toBytes() const
{
    ByteWriter writer;
    writer.put<std::int32_t>(size.width());
    writer.put<std::int32_t>(size.height());
    writer.putArray(shapes);
    writer.putArray(regions);
    writer.putArray(colors);
    writer.putArray(words);
    return writer.take();
}

LocalFeatures LocalFeatures::fromBytes(ByteView bytes)
{
    ByteReader reader(bytes, "A photo's list of features");
    LocalFeatures features;
    features.size.setWidth(reader.get<std::int32_t>());
    features.size.setHeight(reader.get<std::int32_t>());
    features.shapes = reader.getArray<ShapeCode>();
    features.regions = reader.getArray<PackedRegion>();
    features.colors = reader.getArray<ColorCode>();
    features.words = reader.getArray<Word>();

    const std::size_t count = features.count();
    reader.require(reader.atEnd() && !features.size.isEmpty()
                   && std::max(features.size.width(), features.size.height()) <= largestSide);
    reader.require(count <= mostFeatures && features.shapes.size() == count && features.regions.size() == count
                   && features.colors.size() == count && std::ranges::is_sorted(features.words));
    return features;
}

std::optional<LocalFeatures> LocalFeatures::tryFromBytes(ByteView bytes)
{
    try {
        return bytes.empty() ? std::nullopt : std::optional(fromBytes(bytes));
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace tinct
