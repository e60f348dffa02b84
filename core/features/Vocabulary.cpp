#include "core/features/Vocabulary.h"

#include "core/base/Parallel.h"
#include "core/numeric/KMeans.h"

#include <QObject>

#include <algorithm>
#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/features/Vocabulary.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tinct::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t panelWidth = 64; ///< Centers side by side: one cache line a dimension.

using Floats = hn::CappedTag<float, panelWidth / 4>;

/// Which of a panel's distances is least; the first of them in a tie.
std::size_t positionOfLeast(const float* distances)
{
    const Floats d;
    auto least = hn::Inf(d);
    for (std::size_t i = 0; i < panelWidth; i += hn::Lanes(d)) {
        least = hn::Min(least, hn::LoadU(d, distances + i));
    }
    least = hn::MinOfLanes(d, least);
    std::uint64_t positions = 0;
    for (std::size_t i = 0; i < panelWidth; i += hn::Lanes(d)) {
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(d, hn::Eq(hn::LoadU(d, distances + i), least), bits.data());
        positions |= std::bit_cast<std::uint64_t>(bits) << i;
    }
    return std::countr_zero(positions) % panelWidth;
}

/// `squaredNorms + gain * point . centers` for one panel.
void measurePanel(std::span<const float> point, float gain, const std::int8_t* centers, const float* squaredNorms,
                  float* out)
{
    const Floats d;
    const hn::RebindToSigned<Floats> di;
    const hn::Rebind<std::int8_t, Floats> d8;
    const std::size_t lanes = hn::Lanes(d);
    for (std::size_t column = 0; column < panelWidth; column += 4 * lanes) {
        hn::Vec<Floats> sums[4] = {};
        const std::int8_t* row = centers + column;
        for (const float coordinate : point) {
#pragma GCC unroll 4
            for (std::size_t i = 0; i < 4; ++i) {
                const auto center = hn::ConvertTo(d, hn::PromoteTo(di, hn::LoadU(d8, row + i * lanes)));
                sums[i] = hn::MulAdd(hn::Set(d, coordinate), center, sums[i]);
            }
            row += panelWidth;
        }
#pragma GCC unroll 4
        for (std::size_t i = 0; i < 4; ++i) {
            const auto distance =
                hn::MulAdd(sums[i], hn::Set(d, gain), hn::LoadU(d, squaredNorms + column + i * lanes));
            hn::StoreU(distance, d, out + column + i * lanes);
        }
    }
}

} // namespace tinct::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tinct {
namespace {

HWY_EXPORT(measurePanel);
HWY_EXPORT(positionOfLeast);

using HWY_STATIC_DISPATCH(panelWidth);
constexpr std::string_view magic = "TINCTVO1";
constexpr int longestDescriptor = 4096;
constexpr Eigen::Index pointsPerCell = 1500; ///< The first level is learned from a sample; more moves it no further.
constexpr int wordIterations = 12;
constexpr float infinity = std::numeric_limits<float>::infinity();

std::size_t padded(std::size_t count)
{
    return (count + panelWidth - 1) / panelWidth * panelWidth;
}

/// Where a center's first coordinate is stored. The others follow `panelWidth` apart.
std::size_t positionOf(std::size_t child, std::size_t dimensions)
{
    return child / panelWidth * panelWidth * dimensions + child % panelWidth;
}

/// `nodes` holds the cells' centers, and then the words of each cell.
Bytes pack(std::span<const Matrix> nodes)
{
    float largest = std::numeric_limits<float>::epsilon();
    for (const Matrix& node : nodes) {
        largest = std::max(largest, node.cwiseAbs().maxCoeff());
    }
    const float unit = largest / std::numeric_limits<std::int8_t>::max();
    const std::size_t dimensions = nodes[0].cols();
    std::vector<float> squaredNorms;
    std::vector<std::int8_t> centers;
    for (const Matrix& node : nodes) {
        std::size_t child = squaredNorms.size();
        squaredNorms.resize(child + padded(node.rows()), infinity);
        centers.resize(squaredNorms.size() * dimensions);
        for (const auto center : node.rowwise()) {
            const Eigen::RowVectorXf rounded = (center / unit).array().round();
            squaredNorms[child] = rounded.squaredNorm() * unit * unit;
            std::size_t position = positionOf(child, dimensions);
            for (const float coordinate : rounded) {
                centers[position] = static_cast<std::int8_t>(coordinate);
                position += panelWidth;
            }
            ++child;
        }
    }
    ByteWriter writer;
    writer.putMagic(magic);
    writer.put(static_cast<std::int32_t>(dimensions));
    writer.put(static_cast<std::int32_t>(nodes[0].rows()));
    writer.put(static_cast<std::int32_t>(nodes[1].rows()));
    writer.put(unit);
    writer.putArray(squaredNorms);
    writer.putArray(centers);
    return writer.take();
}

} // namespace

Vocabulary::Vocabulary(SharedBytes bytes)
    : m_bytes(std::move(bytes))
{
    ByteReader reader(m_bytes.view(), "The vocabulary");
    reader.expectMagic(magic);
    m_dimensions = reader.get<std::int32_t>();
    m_cells = reader.get<std::int32_t>();
    m_wordsPerCell = reader.get<std::int32_t>();
    m_unit = reader.get<float>();
    m_squaredNorms = reader.viewArray<float>();
    m_centers = reader.viewArray<std::int8_t>();
    reader.require(std::min({m_dimensions, m_cells, m_wordsPerCell}) > 0 && m_dimensions <= longestDescriptor
                   && std::max(m_cells, m_wordsPerCell) <= widestLevel);
    reader.require(m_squaredNorms.size() == firstChildOf(1 + m_cells)
                   && m_centers.size() == m_squaredNorms.size() * m_dimensions && reader.atEnd());
}

Vocabulary Vocabulary::learn(const MatrixView& points, const VocabularyOptions& options, const Job& job)
{
    const Eigen::Index step = std::max<Eigen::Index>(1, points.rows() / (options.cells * pointsPerCell));
    std::vector<Matrix> nodes(1 + options.cells);
    nodes[0] = kMeans(Matrix(points(Eigen::seq(0, Eigen::last, step), Eigen::all)),
                      {.clusters = options.cells, .seed = options.seed}, job);

    std::vector<std::vector<Eigen::Index>> members(options.cells);
    for (Eigen::Index row = 0; const std::uint32_t cell : nearestCenters(points, nodes[0])) {
        members[cell].push_back(row++);
    }
    parallelFor(members.size(), job, QObject::tr("Learning visual words"), [&](std::size_t cell) {
        const Matrix own = members[cell].empty() ? Matrix(nodes[0].row(static_cast<Eigen::Index>(cell)))
                                                 : Matrix(points(members[cell], Eigen::all));
        nodes[1 + cell] =
            kMeans(own, {.clusters = options.wordsPerCell, .iterations = wordIterations, .seed = options.seed});
    });
    return Vocabulary(SharedBytes(pack(nodes)));
}

std::vector<std::uint32_t> Vocabulary::assign(const MatrixView& points, int cellsToSearch) const
{
    std::vector<std::uint32_t> words(points.rows());
    for (Eigen::Index row = 0; row < points.rows(); ++row) {
        const std::vector<Neighbor> found = nearest(points.row(row), 1, cellsToSearch);
        words[row] = found.empty() ? 0 : found[0].word;
    }
    return words;
}

std::vector<Vocabulary::Neighbor> Vocabulary::nearest(const MatrixView& forms, int count, int cellsToSearch) const
{
    std::vector<Neighbor> cells;
    cells.reserve(cellsToSearch + 1);
    for (int form = 0; form < forms.rows(); ++form) {
        searchNode(0, forms, form, cellsToSearch, cells);
    }
    std::vector<Neighbor> words;
    words.reserve(count + 1);
    for (const Neighbor& cell : cells) {
        searchNode(1 + static_cast<int>(cell.word), forms, cell.form, count, words);
    }
    return words;
}

std::uint64_t Vocabulary::sidesOfCenter(std::uint32_t word, const MatrixView& point) const
{
    const std::size_t child = firstChildOf(1 + static_cast<int>(word / m_wordsPerCell)) + word % m_wordsPerCell;
    const std::int8_t* center = &m_centers[positionOf(child, m_dimensions)];
    std::uint64_t sides = 0;
    for (int dimension = 0; dimension < std::min(m_dimensions, 64); ++dimension) {
        const bool isAbove = point(0, dimension) > m_unit * static_cast<float>(center[dimension * panelWidth]);
        sides |= static_cast<std::uint64_t>(isAbove) << dimension;
    }
    return sides;
}

void Vocabulary::searchNode(int node, const MatrixView& forms, int form, std::size_t count,
                            std::vector<Neighbor>& best) const
{
    const std::span<const float> point(forms.row(form).data(), m_dimensions);
    const float pointNorm = forms.row(form).squaredNorm();
    const std::size_t children = node == 0 ? m_cells : m_wordsPerCell;
    const std::size_t firstWord = node == 0 ? 0 : children * (node - 1);
    for (std::size_t first = 0; first < children; first += panelWidth) {
        const std::size_t child = firstChildOf(node) + first;
        std::array<float, panelWidth> distances;
        HWY_DYNAMIC_DISPATCH(measurePanel)(point, -2 * m_unit, &m_centers[child * m_dimensions], &m_squaredNorms[child],
                                           distances.data());
        while (true) {
            const std::size_t i = HWY_DYNAMIC_DISPATCH(positionOfLeast)(distances.data());
            const float distance = std::exchange(distances[i], infinity) + pointNorm;
            if (!(distance < (best.size() < count ? infinity : best.back().distance)) || first + i >= children) {
                break;
            }
            best.insert(std::ranges::upper_bound(best, distance, {}, &Neighbor::distance),
                        {static_cast<std::uint32_t>(firstWord + first + i), form, distance});
            best.resize(std::min(best.size(), count));
        }
    }
}

std::size_t Vocabulary::firstChildOf(int node) const
{
    return node == 0 ? 0 : padded(m_cells) + padded(m_wordsPerCell) * (node - 1);
}

} // namespace tinct
#endif
