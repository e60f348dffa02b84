#include "core/recognition/Summary.h"

#include "core/recognition/Foreground.h"

#include <cmath>
#include <numbers>

namespace tinct {
namespace {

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
    Eigen::Array<float, 1, Eigen::Dynamic> offset(size);
    for (Eigen::Index row = 0; row < points.rows(); ++row) {
        const std::uint32_t word = words[row];
        offset = (points.row(row) - codebook.centers().row(word)).cwiseProduct(codebook.precisions().row(word));
        offset *= 1 / std::sqrt(offset.square().mean() + tiny);
        sums.row(word).head(size).array() += weights[row] * offset;
        sums.row(word).tail(size).array() += weights[row] / std::numbers::sqrt2_v<float> * (offset.square() - 1);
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
    for (Eigen::Index word = 0; word < sums.rows(); ++word) {
        bytes.push_back(static_cast<std::uint8_t>(std::lround(255 * deviations[word] / largest)));
        for (Eigen::Index first = 0; first < sums.cols(); first += valuesInByte) {
            unsigned packed = 0;
            for (int index = 0; index < valuesInByte; ++index) {
                const float value = sums(word, first + index) / deviations[word];
                packed |= static_cast<unsigned>(std::clamp(value + 2, 0.0F, 3.0F)) << (2 * index);
            }
            bytes.push_back(static_cast<std::uint8_t>(packed));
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
    for (int part = 0; part < summaryPartCount; ++part) {
        const Codebook& codebook = codebooks[static_cast<CodebookId>(part)];
        appendPacked(sumOffsets(codebook, codebook.project(picture, patches), weights), m_bytes);
    }
}

Summary::Summary(Bytes bytes)
    : m_bytes(std::move(bytes))
{
    ByteReader(m_bytes, "A photo's summary").require(m_bytes.size() == offsetOf(summaryPartCount));
}

void Summary::unpack(CodebookId part, std::span<float> vector) const
{
    static const auto levels = [] {
        std::array<Eigen::Array4f, 256> table;
        for (int byte = 0; byte < 256; ++byte) {
            table[byte] = Eigen::Array4i(byte & 3, byte >> 2 & 3, byte >> 4 & 3, byte >> 6).cast<float>() - 1.5F;
        }
        return table;
    }();
    const CodebookSpec& spec = specOf(part);
    const std::uint8_t* byte = &m_bytes[offsetOf(static_cast<int>(part))];
    float* out = vector.data();
    for (int word = 0; word < spec.words; ++word) {
        const float scale = *byte++;
        for (int first = 0; first < 2 * spec.dimensions; first += valuesInByte, out += valuesInByte) {
            Eigen::Array4f::Map(out) = scale * levels[*byte++];
        }
    }
    auto values = Eigen::VectorXf::Map(vector.data(), std::ssize(vector));
    values *= 1 / std::max(values.norm(), 1.0F);
}

} // namespace tinct
