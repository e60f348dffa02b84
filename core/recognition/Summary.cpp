#include "core/recognition/Summary.h"

#include "core/recognition/Foreground.h"
#include "core/recognition/PatchSample.h"

#include <QtEndian>

#include <cmath>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/recognition/Summary.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tinct::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Adds the direction in which a point lies from its word to the first `size` sums, and how its squares differ from
/// the usual to the next `size`, which is a multiple of 16.
void addDirection(const float* point, const float* center, const float* precisions, std::size_t size, float weight,
                  float* sums)
{
    const hn::CappedTag<float, 16> d;
    const auto offsetAt = [&](std::size_t i) HWY_ATTR {
        return hn::Mul(hn::Sub(hn::LoadU(d, point + i), hn::LoadU(d, center + i)), hn::LoadU(d, precisions + i));
    };
    auto squares = hn::Zero(d);
    for (std::size_t i = 0; i < size; i += hn::Lanes(d)) {
        squares = hn::MulAdd(offsetAt(i), offsetAt(i), squares);
    }
    const float scale = 1 / std::sqrt(hn::GetLane(hn::SumOfLanes(d, squares)) / static_cast<float>(size) + 1e-6F);
    for (std::size_t i = 0; i < size; i += hn::Lanes(d)) {
        const auto direction = hn::Mul(offsetAt(i), hn::Set(d, scale));
        const auto excess = hn::MulSub(direction, direction, hn::Set(d, 1));
        hn::StoreU(hn::MulAdd(direction, hn::Set(d, weight), hn::LoadU(d, sums + i)), d, sums + i);
        hn::StoreU(hn::MulAdd(excess, hn::Set(d, weight / std::numbers::sqrt2_v<float>), hn::LoadU(d, sums + size + i)),
                   d, sums + size + i);
    }
}

/// Writes the unit vector of `words` packed words, each a scale and then `size` values, a multiple of 16.
void unpackWords(const std::uint8_t* bytes, std::size_t words, std::size_t size, float* vector)
{
    const hn::CappedTag<float, 16> d;
    const hn::RebindToSigned<decltype(d)> integers;
    const auto shifts = hn::ShiftLeft<1>(hn::Iota(integers, 0));
    auto squares = hn::Zero(d);
    for (float* out = vector; out < vector + words * size;) {
        const auto scale = hn::Set(d, *bytes++);
        for (const float* end = out + size; out < end; out += 16, bytes += 4) {
            const auto packed = hn::Set(integers, qFromLittleEndian<std::int32_t>(bytes));
            for (std::size_t i = 0; i < 16; i += hn::Lanes(d)) {
                const auto levels = hn::Shr(packed, hn::Add(shifts, hn::Set(integers, static_cast<int>(2 * i))));
                const auto centered =
                    hn::Sub(hn::ConvertTo(d, hn::And(levels, hn::Set(integers, 3))), hn::Set(d, 1.5F));
                const auto values = hn::Mul(centered, scale);
                squares = hn::Add(squares, hn::Mul(values, values));
                hn::StoreU(values, d, out + i);
            }
        }
    }
    const auto scale = hn::Set(d, 1 / std::max(std::sqrt(hn::GetLane(hn::SumOfLanes(d, squares))), 1.0F));
    for (std::size_t i = 0; i < words * size; i += hn::Lanes(d)) {
        hn::StoreU(hn::Mul(hn::LoadU(d, vector + i), scale), d, vector + i);
    }
}

} // namespace tinct::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tinct {
namespace {

HWY_EXPORT(addDirection);
HWY_EXPORT(unpackWords);

constexpr int valuesInByte = 4;

/// Where a part starts in the bytes.
constexpr std::size_t offsetOf(int part)
{
    std::size_t offset = 0;
    for (int earlier = 0; earlier < part; ++earlier) {
        const auto vocabulary = static_cast<CodebookId>(earlier);
        offset += specOf(vocabulary).words + summarySize(vocabulary) / valuesInByte;
    }
    return offset;
}

/// A row for each word. Each patch adds only a direction, and a word's sum is shortened to the root of its length,
/// so that neither odd patches nor a lawn of like ones take over.
Matrix sumOffsets(const Codebook& codebook, const Matrix& points, std::span<const float> weights)
{
    constexpr float tiny = 1e-6F;
    const std::vector<std::uint32_t> words = codebook.wordsOf(points);
    const Eigen::Index size = points.cols();
    Matrix sums = Matrix::Zero(codebook.centers().rows(), 2 * size);
    for (Eigen::Index row = 0; row < points.rows(); ++row) {
        const std::uint32_t word = words[row];
        HWY_DYNAMIC_DISPATCH(addDirection)
        (points.row(row).data(), codebook.centers().row(word).data(), codebook.precisions().row(word).data(), size,
         weights[row], sums.row(word).data());
    }
    for (Eigen::Index word = 0; word < sums.rows(); ++word) {
        sums.row(word) /= std::sqrt(sums.row(word).norm() * std::sqrt(codebook.shares()(word, 0)) + tiny);
    }
    return sums;
}

/// Four even levels a deviation apart are the best that two bits can do for normal values (Max 1960).
void appendPacked(const Matrix& sums, Bytes& bytes)
{
    const Eigen::ArrayXf deviations = (sums.array().square().rowwise().mean() + 1e-12F).sqrt();
    const float largest = deviations.maxCoeff();
    Eigen::Array<int, 1, Eigen::Dynamic> levels;
    for (Eigen::Index word = 0; word < sums.rows(); ++word) {
        bytes.push_back(static_cast<std::uint8_t>(std::lround(255 * deviations[word] / largest)));
        levels = (sums.row(word).array() / deviations[word] + 2).max(0).min(3).cast<int>();
        for (Eigen::Index first = 0; first < sums.cols(); first += valuesInByte) {
            bytes.push_back(static_cast<std::uint8_t>(levels[first] | levels[first + 1] << 2 | levels[first + 2] << 4
                                                      | levels[first + 3] << 6));
        }
    }
}

} // namespace

Summary::Summary(const QImage& pixels, const Codebooks& codebooks)
{
    const DensePicture picture(pixels, false);
    const std::vector<Patch> patches = patchesOf(pixels.size(), PatchDensity::Dense);
    // Photographers put their subject in the middle, and in focus.
    constexpr float flatDetail = 0.01F;
    std::vector<float> weights = foregroundWeights(picture.pixels(), patches);
    for (std::size_t index = 0; index < patches.size(); ++index) {
        weights[index] *= picture.detailOf(patches[index]) + flatDetail;
    }
    // As good in cross-validation as all 5,000, since patches overlap and many weigh next to nothing. 2,000 are worse.
    constexpr int sampledPatches = 3000;
    const PatchSample sample = sampleByWeight(patches, weights, sampledPatches);
    for (int part = 0; part < summaryPartCount; ++part) {
        const Codebook& codebook = codebooks[static_cast<CodebookId>(part)];
        appendPacked(sumOffsets(codebook, codebook.project(picture, sample.patches), sample.weights), m_bytes);
    }
}

Summary::Summary(Bytes bytes)
    : m_bytes(std::move(bytes))
{
    ByteReader(m_bytes, "A photo's summary").require(m_bytes.size() == offsetOf(summaryPartCount));
}

void Summary::unpack(CodebookId part, std::span<float> vector) const
{
    const CodebookSpec& spec = specOf(part);
    HWY_DYNAMIC_DISPATCH(unpackWords)
    (&m_bytes[offsetOf(static_cast<int>(part))], spec.words, 2L * spec.dimensions, vector.data());
}

} // namespace tinct
#endif
