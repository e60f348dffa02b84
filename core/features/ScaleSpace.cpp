#include "core/features/ScaleSpace.h"

#include <algorithm>
#include <cmath>
#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/features/ScaleSpace.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tinct::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;
using Integers = hn::RebindToSigned<Floats>;
using Samples = hn::Rebind<std::uint16_t, Floats>;

/// ITU-R BT.601 luma of the pixels that fill whole vectors, and then of the rest one by one.
template <typename Tag = Floats>
void lumaRow(const std::uint32_t* rgba, int width, std::uint16_t* out)
{
    const Tag d;
    const hn::RebindToSigned<Tag> di;
    const int lanes = static_cast<int>(hn::Lanes(d));
    int x = 0;
    for (; x + lanes <= width; x += lanes) {
        const auto pixels = hn::BitCast(di, hn::LoadU(hn::RebindToUnsigned<Tag>(), rgba + x));
        const auto channel = [&](int shift)
                                 HWY_ATTR { return hn::And(hn::ShiftRightSame(pixels, shift), hn::Set(di, 0xFF)); };
        const auto luma = channel(0) * hn::Set(di, 77) + channel(8) * hn::Set(di, 150) + channel(16) * hn::Set(di, 29);
        const auto middle = hn::Set(di, 0x8000);
        const auto blended = middle + hn::ShiftRight<8>((luma - middle) * (channel(24) + hn::Set(di, 1)));
        const hn::Rebind<std::uint16_t, Tag> d16;
        hn::StoreU(hn::DemoteTo(d16, blended), d16, out + x);
    }
    if (x < width) {
        lumaRow<hn::CappedTag<float, 1>>(rgba + x, width - x, out + x);
    }
}

void grayRow(const std::uint32_t* rgba, int width, std::uint16_t* out)
{
    lumaRow(rgba, width, out);
}

/// One row of a separable blur. `rows` points at the middle one of its source rows, `taps` is half of the kernel from
/// its middle on, and `line` is scratch with room for the kernel on both sides.
void blurRow(const std::uint16_t* const* rows, std::span<const float> taps, int width, float* line, std::uint16_t* out)
{
    const Floats d;
    const int lanes = static_cast<int>(hn::Lanes(d));
    const int radius = static_cast<int>(taps.size()) - 1;
    const auto load = [&](int row, int x)
                          HWY_ATTR { return hn::PromoteTo(Integers(), hn::LoadU(Samples(), rows[row] + x)); };
    for (int x = 0; x < width; x += lanes) {
        auto sum = hn::Set(d, taps[0]) * hn::ConvertTo(d, load(0, x));
        for (int k = 1; k <= radius; ++k) {
            sum = hn::MulAdd(hn::Set(d, taps[k]), hn::ConvertTo(d, load(-k, x) + load(k, x)), sum);
        }
        hn::StoreU(sum, d, line + x);
    }
    std::fill_n(line - radius, radius, line[0]);
    std::fill_n(line + width, radius, line[width - 1]);
    for (int x = 0; x < width; x += lanes) {
        auto sum = hn::MulAdd(hn::Set(d, taps[0]), hn::LoadU(d, line + x), hn::Set(d, 0.5F));
        for (int k = 1; k <= radius; ++k) {
            sum = hn::MulAdd(hn::Set(d, taps[k]), hn::LoadU(d, line + x - k) + hn::LoadU(d, line + x + k), sum);
        }
        hn::StoreU(hn::DemoteTo(Samples(), hn::ConvertTo(Integers(), sum)), Samples(), out + x);
    }
}

} // namespace tinct::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tinct {
namespace {

HWY_EXPORT(grayRow);
HWY_EXPORT(blurRow);

constexpr float planeBlur = 0.6F; ///< What a sharp, reduced photo is taken to have already.
constexpr float firstBlur = 1.2F; ///< Lowe's is 1.6 on a doubled picture, which costs four times the samples.
constexpr int smallestSide = 12;  ///< Of an octave that is worth searching.

std::vector<float> halfGaussian(float sigma)
{
    std::vector<float> taps(static_cast<std::size_t>(std::ceil(3 * sigma)) + 1);
    float total = -1;
    for (std::size_t k = 0; k < taps.size(); ++k) {
        taps[k] = std::exp(-0.5F * static_cast<float>(k * k) / (sigma * sigma));
        total += 2 * taps[k];
    }
    for (float& tap : taps) {
        tap /= total;
    }
    return taps;
}

} // namespace

QImage grayPlane(const QImage& pixels)
{
    QImage plane(pixels.size(), QImage::Format_Grayscale16);
    for (int y = 0; y < pixels.height(); ++y) {
        HWY_DYNAMIC_DISPATCH(grayRow)
        (reinterpret_cast<const std::uint32_t*>(pixels.constScanLine(y)), pixels.width(),
         reinterpret_cast<std::uint16_t*>(plane.scanLine(y)));
    }
    return plane;
}

ScaleSpace::ScaleSpace(const QImage& plane)
{
    int sampleCount = 0;
    const auto addLevel = [&](QSize size, float spacing, float blur) {
        const int stride = (size.width() / rowPadding + 2) * rowPadding;
        m_levels.push_back({sampleCount, size.width(), size.height(), stride, spacing, blur});
        sampleCount += stride * (size.height() + 1); // Interpolation on the last row reads the one after it.
    };
    addLevel(plane.size(), 1, planeBlur);
    float spacing = 1;
    for (QSize size = plane.size(); std::min(size.width(), size.height()) >= smallestSide; spacing *= 2) {
        for (int step = 0; step < levelsPerOctave; ++step) {
            addLevel(size, spacing, firstBlur * spacing * std::exp2(static_cast<float>(step) / stepsPerOctave));
        }
        size = {(size.width() + 1) / 2, (size.height() + 1) / 2};
    }

    m_samples = std::make_unique_for_overwrite<std::uint16_t[]>(sampleCount);
    for (const Level& each : m_levels) {
        std::fill_n(startRow(each, each.height), each.width, 0);
    }
    for (int y = 0; y < plane.height(); ++y) {
        std::copy_n(reinterpret_cast<const std::uint16_t*>(plane.constScanLine(y)), plane.width(),
                    startRow(m_levels[0], y));
    }
    for (std::size_t i = 1; i < m_levels.size(); ++i) {
        if (m_levels[i].spacing == m_levels[i - 1].spacing) {
            blur(m_levels[i - 1], m_levels[i]);
        } else {
            halve(m_levels[i - levelsPerOctave + stepsPerOctave], m_levels[i]);
        }
    }
}

const ScaleSpace::Level& ScaleSpace::levelNear(float blur) const
{
    const auto steps = static_cast<int>(std::lrint(stepsPerOctave * std::log2(blur / firstBlur)));
    if (steps < -1 || octaveCount() == 0) {
        return m_levels[0];
    }
    const int octave = std::clamp((steps - 1) / stepsPerOctave, 0, octaveCount() - 1);
    return level(octave, std::clamp(steps - octave * stepsPerOctave, 0, levelsPerOctave - 1));
}

/// A row to write, with its padding cleared.
std::uint16_t* ScaleSpace::startRow(const Level& level, int y)
{
    std::uint16_t* first = m_samples.get() + (row(level, y) - samples());
    std::fill(first + level.width, first + level.stride, 0);
    return first;
}

void ScaleSpace::blur(const Level& from, const Level& to)
{
    const std::vector<float> taps = halfGaussian(std::sqrt(to.blur * to.blur - from.blur * from.blur) / to.spacing);
    const int radius = static_cast<int>(taps.size()) - 1;
    std::vector<const std::uint16_t*> rows;
    for (int y = -radius; y < from.height + radius; ++y) {
        rows.push_back(row(from, std::clamp(y, 0, from.height - 1)));
    }
    std::vector<float> line(from.stride + 2 * rowPadding);
    for (int y = 0; y < to.height; ++y) {
        HWY_DYNAMIC_DISPATCH(blurRow)(&rows[y + radius], taps, to.width, &line[rowPadding], startRow(to, y));
    }
}

void ScaleSpace::halve(const Level& from, const Level& to)
{
    for (int y = 0; y < to.height; ++y) {
        const std::uint16_t* source = row(from, 2 * y);
        std::uint16_t* out = startRow(to, y);
        for (int x = 0; x < to.width; ++x, source += 2) {
            out[x] = *source;
        }
    }
}

} // namespace tinct
#endif
