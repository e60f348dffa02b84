#include "core/features/Embedding.h"

#include "core/numeric/LinearMap.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace tinct {
namespace {

constexpr int onesPerRow = 8;

/// The standard library's distributions and shuffle differ between implementations; its engines do not.
std::vector<int> randomOrder(int count, std::mt19937& random)
{
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    for (int last = count - 1; last > 0; --last) {
        std::swap(order[last], order[random() % (last + 1)]);
    }
    return order;
}

/// Near enough to Gaussian for a direction: the sum of twelve uniform values.
float randomNormal(std::mt19937& random)
{
    float sum = -6;
    for (int i = 0; i < 12; ++i) {
        sum += static_cast<float>(random()) / static_cast<float>(std::mt19937::max());
    }
    return sum;
}

Eigen::RowVectorXf columnMedians(Eigen::MatrixXf values)
{
    Eigen::RowVectorXf medians(values.cols());
    for (Eigen::Index column = 0; column < values.cols(); ++column) {
        float* first = values.col(column).data();
        float* middle = first + (values.rows() - 1) / 2;
        std::nth_element(first, middle, first + values.rows());
        medians[column] = *middle;
    }
    return medians;
}

} // namespace

Embedding Embedding::atMedians(Matrix projection, const MatrixView& descriptors, std::span<const std::uint32_t> words,
                               int vocabularySize)
{
    Matrix thresholds = Matrix::Zero(vocabularySize, projection.rows());
    if (projection.rows() > 0) {
        const Matrix projected = LinearMap(projection).apply(descriptors);
        std::vector<std::vector<Eigen::Index>> members(vocabularySize);
        for (Eigen::Index row = 0; row < projected.rows(); ++row) {
            members[words.empty() ? 0 : words[row]].push_back(row);
        }
        for (int word = 0; word < vocabularySize; ++word) {
            if (!members[word].empty()) {
                thresholds.row(word) = columnMedians(projected(members[word], Eigen::all));
            }
        }
    }
    return {std::move(projection), std::move(thresholds)};
}

std::vector<std::uint64_t> Embedding::encode(const MatrixView& descriptors, std::span<const std::uint32_t> words) const
{
    std::vector<std::uint64_t> codes(descriptors.rows());
    if (bits() == 0) {
        return codes;
    }
    const Matrix projected = LinearMap(projection).apply(descriptors);
    for (Eigen::Index row = 0; row < projected.rows(); ++row) {
        const auto limits = thresholds.row(words.empty() ? 0 : words[row]);
        for (int bit = 0; bit < bits(); ++bit) {
            // Strictly above: most medians of a sparse projection are zero.
            codes[row] |= static_cast<std::uint64_t>(projected(row, bit) > limits[bit]) << bit;
        }
    }
    return codes;
}

Matrix randomOrthogonalProjection(int rows, int columns, std::uint32_t seed)
{
    if (rows > columns) {
        return randomOrthogonalProjection(columns, rows, seed).transpose();
    }
    std::mt19937 random(seed);
    Matrix directions(rows, columns);
    for (int row = 0; row < rows; ++row) { // Gram-Schmidt.
        std::ranges::generate(std::span(directions.row(row).data(), columns), [&] { return randomNormal(random); });
        for (int earlier = 0; earlier < row; ++earlier) {
            directions.row(row) -= directions.row(row).dot(directions.row(earlier)) * directions.row(earlier);
        }
        directions.row(row).normalize();
    }
    return directions;
}

Matrix sparseProjection(int rows, int columns, std::uint32_t seed)
{
    // Distinct cyclic shifts of one permutation never meet, and each adds a one to every row and column.
    std::mt19937 random(seed);
    const std::vector<int> shifts = randomOrder(columns, random);
    const std::vector<int> rowOrder = randomOrder(columns, random);
    const std::vector<int> columnOrder = randomOrder(columns, random);
    Matrix projection = Matrix::Zero(rows, columns);
    for (int row = 0; row < rows; ++row) {
        for (int one = 0; one < onesPerRow; ++one) {
            projection(row, columnOrder[(rowOrder[row % columns] + shifts[one]) % columns]) = 1;
        }
    }
    return projection;
}

LbocEmbedding LbocEmbedding::learn(const MatrixView& shapes, const MatrixView& colors,
                                   std::span<const std::uint32_t> words, int vocabularySize, int colorBits)
{
    constexpr std::uint32_t seed = 1;
    return {Embedding::atMedians(randomOrthogonalProjection(bits - colorBits, static_cast<int>(shapes.cols()), seed),
                                 shapes, words, vocabularySize),
            Embedding::atMedians(sparseProjection(colorBits, static_cast<int>(colors.cols()), seed), colors)};
}

std::vector<std::uint64_t> LbocEmbedding::encode(const MatrixView& shapes, const MatrixView& colors,
                                                 std::span<const std::uint32_t> words) const
{
    std::vector<std::uint64_t> codes = shape.encode(shapes, words);
    if (color.bits() > 0) {
        for (std::size_t row = 0; const std::uint64_t code : color.encode(colors)) {
            codes[row++] |= code << shape.bits();
        }
    }
    return codes;
}

} // namespace tinct
