#include "core/imaging/Shrinker.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/imaging/Shrinker.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tinct::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <typename Sample, bool Premultiply, typename Floats = hn::ScalableTag<float>>
void addSamples(const Sample* row, std::size_t count, float weight, float* sums)
{
    constexpr float perLevel = 1.0F / std::numeric_limits<Sample>::max();
    const Floats d;
    std::size_t i = 0;
    if constexpr (hn::MaxLanes(Floats()) >= 4) {
        const hn::RebindToSigned<Floats> integers;
        const auto three = hn::Set(integers, 3);
        const auto isAlpha = hn::RebindMask(d, hn::Eq(hn::And(hn::Iota(integers, 0), three), three));
        for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
            auto v = hn::ConvertTo(d, hn::PromoteTo(integers, hn::LoadU(hn::Rebind<Sample, Floats>(), row + i)));
            if constexpr (Premultiply) {
                v = hn::IfThenElse(isAlpha, v, hn::Mul(v, hn::Mul(hn::Broadcast<3>(v), hn::Set(d, perLevel))));
            }
            hn::StoreU(hn::MulAdd(v, hn::Set(d, weight), hn::LoadU(d, sums + i)), d, sums + i);
        }
    }
    for (; i < count; ++i) {
        const float opacity = Premultiply && i % 4 != 3 ? row[i | 3] * perLevel : 1.0F;
        sums[i] += row[i] * opacity * weight;
    }
}

void addWeighted(const void* row, RowFormat format, std::size_t count, float weight, float* sums)
{
    const bool straight = format.alpha == RowFormat::Alpha::Straight;
    if (format.deep) {
        const auto add = straight ? addSamples<std::uint16_t, true> : addSamples<std::uint16_t, false>;
        add(static_cast<const std::uint16_t*>(row), count, weight, sums);
    } else {
        const auto add = straight ? addSamples<std::uint8_t, true> : addSamples<std::uint8_t, false>;
        add(static_cast<const std::uint8_t*>(row), count, weight, sums);
    }
}

void mergeColumns(const float* sums, const int* firstTaps, const float* weights, int taps, int width, float* row)
{
    const hn::CappedTag<float, 4> d;
    for (int x = 0; x < width; ++x, weights += taps, row += 4) {
        const float* source = sums + 4 * std::ptrdiff_t(firstTaps[x]);
        for (std::size_t channel = 0; channel < 4; channel += hn::Lanes(d)) {
            auto sum = hn::Zero(d);
            for (std::ptrdiff_t tap = 0; tap < taps; ++tap) {
                sum = hn::MulAdd(hn::LoadU(d, source + 4 * tap + channel), hn::Set(d, weights[tap]), sum);
            }
            hn::StoreU(sum, d, row + channel);
        }
    }
}

template <typename Sample>
void roundSamples(const float* row, std::size_t count, Sample* out)
{
    const hn::ScalableTag<float> d;
    const hn::Rebind<Sample, decltype(d)> samples;
    std::size_t i = 0;
    for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
        hn::StoreU(hn::DemoteTo(samples, hn::NearestInt(hn::LoadU(d, row + i))), samples, out + i);
    }
    for (; i < count; ++i) {
        out[i] = static_cast<Sample>(std::min<long>(std::lrint(row[i]), std::numeric_limits<Sample>::max()));
    }
}

void roundRow(const float* row, std::size_t count, bool deep, void* out)
{
    if (deep) {
        roundSamples(row, count, static_cast<std::uint16_t*>(out));
    } else {
        roundSamples(row, count, static_cast<std::uint8_t*>(out));
    }
}

} // namespace tinct::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tinct {
namespace {

HWY_EXPORT(addWeighted);
HWY_EXPORT(mergeColumns);
HWY_EXPORT(roundRow);

QImage::Format imageFormat(RowFormat format)
{
    if (format.alpha == RowFormat::Alpha::None) {
        return format.deep ? QImage::Format_RGBX64 : QImage::Format_RGBX8888;
    }
    return format.deep ? QImage::Format_RGBA64 : QImage::Format_RGBA8888;
}

void unpremultiply(std::vector<float>& row, float opaque)
{
    for (std::size_t i = 0; i < row.size(); i += 4) {
        const float gain = row[i + 3] >= 0.5F ? opaque / row[i + 3] : 0.0F;
        for (std::size_t channel = 0; channel < 3; ++channel) {
            row[i + channel] = std::min(row[i + channel] * gain, opaque);
        }
    }
}

} // namespace

QSize fitted(QSize size, int longSide)
{
    const double scale = std::min(1.0, double(longSide) / std::max(size.width(), size.height()));
    return (size * scale).expandedTo({1, 1});
}

// Along an axis, lengths are counted in units of which a source pixel has `target` and a target pixel has `source`,
// so that every overlap is a whole number.
Shrinker::Shrinker(QSize source, QSize target, RowFormat format)
    : m_source(source)
    , m_format(format)
    , m_result(target, imageFormat(format))
{
    if (m_result.isNull()) {
        throw std::bad_alloc();
    }
    const std::int64_t from = source.width();
    const std::int64_t to = target.width();
    m_taps = static_cast<int>(from % to == 0 ? from / to : from / to + 2);
    m_firstTaps.reserve(to);
    m_weights.reserve(to * m_taps);
    for (std::int64_t x = 0; x < to; ++x) {
        const std::int64_t first = x * from / to;
        m_firstTaps.push_back(static_cast<int>(first));
        for (std::int64_t tap = first; tap < first + m_taps; ++tap) {
            const std::int64_t overlap = std::min((tap + 1) * to, (x + 1) * from) - std::max(tap * to, x * from);
            m_weights.push_back(std::max(0.0F, float(overlap) / float(from)));
        }
    }
    m_sums.resize(4 * (from + m_taps)); // The last columns' spare taps read zeros.
    m_row.resize(4 * to);
}

void Shrinker::addRow(const void* row)
{
    const std::int64_t top = std::int64_t(m_rowsAdded++) * m_result.height();
    if (m_source == m_result.size() && m_format.alpha != RowFormat::Alpha::Premultiplied) {
        std::memcpy(m_result.scanLine(m_rowsFinished++), row, m_result.bytesPerLine());
        return;
    }
    const std::int64_t bottom = top + m_result.height();
    const std::int64_t boundary = std::int64_t(m_rowsFinished + 1) * m_source.height();
    accumulate(row, std::min(bottom, boundary) - top);
    if (bottom >= boundary) {
        finishRow();
    }
    if (bottom > boundary) {
        accumulate(row, bottom - boundary);
    }
}

void Shrinker::addRows(const void* rows, std::ptrdiff_t bytesPerRow)
{
    for (int y = 0; y < m_source.height(); ++y) {
        addRow(static_cast<const std::uint8_t*>(rows) + y * bytesPerRow);
    }
}

QImage Shrinker::take()
{
    for (int y = m_rowsFinished; y < m_result.height(); ++y) {
        std::memset(m_result.scanLine(y), 0, m_result.bytesPerLine());
    }
    return std::move(m_result);
}

void Shrinker::accumulate(const void* row, std::int64_t overlap)
{
    const float weight = float(overlap) / float(m_source.height());
    HWY_DYNAMIC_DISPATCH(addWeighted)(row, m_format, 4 * std::size_t(m_source.width()), weight, m_sums.data());
}

void Shrinker::finishRow()
{

    HWY_DYNAMIC_DISPATCH(mergeColumns)(m_sums.data(), m_firstTaps.data(), m_weights.data(), m_taps, m_result.width(),
                                       m_row.data());
    if (m_format.alpha != RowFormat::Alpha::None) {
        unpremultiply(m_row, m_format.deep ? 65535.0F : 255.0F);
    }
    HWY_DYNAMIC_DISPATCH(roundRow)(m_row.data(), m_row.size(), m_format.deep, m_result.scanLine(m_rowsFinished++));
    std::memset(m_sums.data(), 0, m_sums.size() * sizeof(float));
}

QImage shrinkImage(const QImage& image, QSize target)
{
    const RowFormat format{.alpha = image.hasAlphaChannel() ? RowFormat::Alpha::Straight : RowFormat::Alpha::None,
                           .deep = image.depth() > 32 || image.format() == QImage::Format_Grayscale16};
    Shrinker shrinker(image.size(), target, format);
    const bool isBgra = std::endian::native == std::endian::little
                     && (image.format() == QImage::Format_RGB32 || image.format() == QImage::Format_ARGB32);
    if (image.format() == imageFormat(format) || isBgra) {
        shrinker.addRows(image.constBits(), image.bytesPerLine());
        return isBgra ? shrinker.take().rgbSwapped() : shrinker.take();
    }
    constexpr int bandPixels = 1 << 16; // Qt starts threads to convert much more than this.
    const int bandRows = std::max(1, bandPixels / image.width());
    for (int top = 0; top < image.height(); top += bandRows) {
        const QImage band = image.copy(0, top, image.width(), std::min(bandRows, image.height() - top))
                                .convertToFormat(imageFormat(format));
        for (int y = 0; y < band.height(); ++y) {
            shrinker.addRow(band.constScanLine(y));
        }
    }
    return shrinker.take();
}

} // namespace tinct
#endif
