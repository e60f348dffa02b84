#include "core/imaging/Shrinker.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include <hwy/cache_control.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/imaging/Shrinker.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tinct::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <typename Sample, bool Premultiply, typename Floats = hn::ScalableTag<float>>
void addSamples(const WeightedRows& rows, std::size_t count, float* sums)
{
    constexpr float perLevel = 1.0F / std::numeric_limits<Sample>::max();
    const Floats d;
    const WeightedRows own = rows; // A copy cannot change when the sums do, so it stays in registers.
    std::size_t i = 0;
    if constexpr (hn::MaxLanes(Floats()) >= 4) {
        const hn::RebindToSigned<Floats> integers;
        const auto three = hn::Set(integers, 3);
        const auto isAlpha = hn::RebindMask(d, hn::Eq(hn::And(hn::Iota(integers, 0), three), three));
        for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
            auto sum = own.isFirst ? hn::Zero(d) : hn::LoadU(d, sums + i);
            for (int y = 0; y < own.count; ++y) {
                const Sample* samples = own.row<Sample>(y) + i;
                hwy::Prefetch(own.row<Sample>(y + own.count) + i); // The next batch. A prefetch cannot fault.
                auto v = hn::ConvertTo(d, hn::PromoteTo(integers, hn::LoadU(hn::Rebind<Sample, Floats>(), samples)));
                if constexpr (Premultiply) {
                    v = hn::IfThenElse(isAlpha, v, hn::Mul(v, hn::Mul(hn::Broadcast<3>(v), hn::Set(d, perLevel))));
                }
                sum = hn::MulAdd(v, hn::Set(d, own.weights[y]), sum);
            }
            hn::StoreU(sum, d, sums + i);
        }
    }
    for (; i < count; ++i) {
        float sum = own.isFirst ? 0 : sums[i];
        for (int y = 0; y < own.count; ++y) {
            const Sample* row = own.row<Sample>(y);
            const float opacity = Premultiply && i % 4 != 3 ? row[i | 3] * perLevel : 1.0F;
            sum += row[i] * opacity * own.weights[y];
        }
        sums[i] = sum;
    }
}

void addWeighted(const WeightedRows& rows, RowFormat format, std::size_t count, float* sums)
{
    const bool straight = format.alpha == RowFormat::Alpha::Straight;
    if (format.deep) {
        (straight ? addSamples<std::uint16_t, true> : addSamples<std::uint16_t, false>)(rows, count, sums);
    } else {
        (straight ? addSamples<std::uint8_t, true> : addSamples<std::uint8_t, false>)(rows, count, sums);
    }
}

/// Of three samples, the fourth that is loaded belongs to the next pixel, and is replaced. `Taps` is `taps`, or zero.
template <int Samples, int Taps>
void mergeSamples(const float* sums, const int* firstTaps, const float* weights, int taps, int width, float opaque,
                  float* row)
{
    const hn::CappedTag<float, 4> d;
    for (int x = 0; x < width; ++x, weights += taps, row += 4) {
        const float* source = sums + Samples * std::ptrdiff_t(firstTaps[x]);
        for (std::size_t channel = 0; channel < 4; channel += hn::Lanes(d)) {
            auto sum = hn::Zero(d);
            for (std::ptrdiff_t tap = 0; tap < (Taps > 0 ? Taps : taps); ++tap) {
                const auto v = Samples == 1 ? hn::Set(d, source[tap]) : hn::LoadU(d, source + Samples * tap + channel);
                sum = hn::MulAdd(v, hn::Set(d, weights[tap]), sum);
            }
            hn::StoreU(sum, d, row + channel);
        }
        if constexpr (Samples < 4) {
            row[3] = opaque;
        }
    }
}

/// A loop of a few taps is twice as fast when it is unrolled.
template <int Samples>
constexpr std::array mergers{mergeSamples<Samples, 0>, mergeSamples<Samples, 1>, mergeSamples<Samples, 2>,
                             mergeSamples<Samples, 3>, mergeSamples<Samples, 4>, mergeSamples<Samples, 5>};

void mergeColumns(const float* sums, RowFormat format, const int* firstTaps, const float* weights, int taps, int width,
                  float* row)
{
    const auto& byTaps = format.samples == 1 ? mergers<1> : format.samples == 3 ? mergers<3> : mergers<4>;
    const auto merge = byTaps[taps < std::ssize(byTaps) ? taps : 0];
    merge(sums, firstTaps, weights, taps, width, format.opaque(), row);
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

/// Gives each pixel its four samples.
template <typename Sample>
void copyRow(const void* row, int samples, std::size_t width, void* result)
{
    constexpr Sample opaque = std::numeric_limits<Sample>::max();
    const auto* in = static_cast<const Sample*>(row);
    auto* out = static_cast<Sample*>(result);
    if (samples == 4) {
        std::copy_n(in, 4 * width, out);
    } else if (samples == 3) {
        for (std::size_t x = 0; x + 1 < width; ++x) {
            std::memcpy(out + 4 * x, in + 3 * x, 4 * sizeof(Sample)); // A sample too many makes it one move.
            out[4 * x + 3] = opaque;
        }
        std::copy_n(in + 3 * (width - 1), 3, out + 4 * (width - 1));
        out[4 * width - 1] = opaque;
    } else {
        for (std::size_t x = 0; x < width; ++x) {
            std::fill_n(out + 4 * x, 3, in[x]);
            out[4 * x + 3] = opaque;
        }
    }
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
    m_sums.resize(format.samples * (from + m_taps) + 1); // The last columns' spare taps read zeros.
    m_row.resize(4 * to);
}

void Shrinker::addRows(const void* rows, std::ptrdiff_t bytesPerRow, int count)
{
    const int given = std::exchange(m_rowsAdded, m_rowsAdded + count);
    const auto rowAt = [&](int y) { return static_cast<const std::uint8_t*>(rows) + (y - given) * bytesPerRow; };
    const bool isCopy = m_source == m_result.size() && m_format.alpha != RowFormat::Alpha::Premultiplied;
    for (; isCopy && m_rowsFinished < m_rowsAdded; ++m_rowsFinished) {
        const auto copy = m_format.deep ? copyRow<std::uint16_t> : copyRow<std::uint8_t>;
        copy(rowAt(m_rowsFinished), m_format.samples, m_result.width(), m_result.scanLine(m_rowsFinished));
    }
    while (!isCopy && m_rowsFinished < m_result.height()) {
        const std::int64_t top = std::int64_t(m_rowsFinished) * m_source.height();
        const int first = std::max(given, int(top / m_result.height()));
        const int end = int((top + m_source.height() - 1) / m_result.height()) + 1;
        accumulate(rowAt(first), bytesPerRow, first, std::min(end, m_rowsAdded));
        if (end > m_rowsAdded) {
            break;
        }
        finishRow();
    }
}

QImage Shrinker::take()
{
    for (int y = m_rowsFinished; y < m_result.height(); ++y) {
        std::memset(m_result.scanLine(y), 0, m_result.bytesPerLine());
    }
    return std::move(m_result);
}

/// Adds the source rows from `first` to before `end`, which start at `rows`, to the target row in the making.
void Shrinker::accumulate(const std::uint8_t* rows, std::ptrdiff_t bytesPerRow, int first, int end)
{
    const std::int64_t height = m_result.height();
    const std::int64_t top = std::int64_t(m_rowsFinished) * m_source.height();
    const std::int64_t bottom = top + m_source.height();
    for (std::int64_t y = first; y < end;) {
        WeightedRows batch{
            .start = rows + (y - first) * bytesPerRow, .bytesPerRow = bytesPerRow, .isFirst = y * height <= top};
        for (; y < end && batch.count < std::ssize(batch.weights); ++y) {
            const std::int64_t overlap = std::min((y + 1) * height, bottom) - std::max(y * height, top);
            batch.weights[batch.count++] = float(overlap) / float(m_source.height());
        }
        HWY_DYNAMIC_DISPATCH(addWeighted)(batch, m_format, std::size_t(m_format.samples) * m_source.width(),
                                          m_sums.data());
    }
}

void Shrinker::finishRow()
{
    HWY_DYNAMIC_DISPATCH(mergeColumns)(m_sums.data(), m_format, m_firstTaps.data(), m_weights.data(), m_taps,
                                       m_result.width(), m_row.data());
    if (m_format.alpha != RowFormat::Alpha::None) {
        unpremultiply(m_row, m_format.opaque());
    }
    HWY_DYNAMIC_DISPATCH(roundRow)(m_row.data(), m_row.size(), m_format.deep, m_result.scanLine(m_rowsFinished++));
}

QImage shrinkImage(const QImage& image, QSize target)
{
    const QImage::Format kind = image.format();
    const bool isGray = kind == QImage::Format_Grayscale8 || kind == QImage::Format_Grayscale16;
    const RowFormat format{.samples = isGray                        ? 1
                                    : kind == QImage::Format_RGB888 ? 3
                                                                    : 4,
                           .alpha = image.hasAlphaChannel() ? RowFormat::Alpha::Straight : RowFormat::Alpha::None,
                           .deep = image.depth() > 32 || kind == QImage::Format_Grayscale16};
    Shrinker shrinker(image.size(), target, format);
    const bool isBgra =
        std::endian::native == std::endian::little && (kind == QImage::Format_RGB32 || kind == QImage::Format_ARGB32);
    if (format.samples < 4 || kind == imageFormat(format) || isBgra) {
        shrinker.addRows(image.constBits(), image.bytesPerLine(), image.height());
        return isBgra ? shrinker.take().rgbSwapped() : shrinker.take();
    }
    constexpr int bandPixels = 1 << 16; // Qt starts threads to convert much more than this.
    const int bandRows = std::max(1, bandPixels / image.width());
    for (int top = 0; top < image.height(); top += bandRows) {
        const QImage band = image.copy(0, top, image.width(), std::min(bandRows, image.height() - top))
                                .convertToFormat(imageFormat(format));
        shrinker.addRows(band.constBits(), band.bytesPerLine(), band.height());
    }
    return shrinker.take();
}

} // namespace tinct
#endif
