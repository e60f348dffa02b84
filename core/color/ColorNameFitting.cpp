#include "core/color/ColorNameFitting.h"

#include "core/base/Error.h"
#include "core/numeric/LinearMap.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <random>

namespace tinct {
namespace {

/// Random colors. Photos are mostly dull, so every fourth is pulled most of the way to gray.
std::vector<Rgb> sampleColors()
{
    constexpr int count = 20'000;
    std::mt19937 random(1);
    std::vector<Rgb> colors;
    for (int i = 0; i < count; ++i) {
        const Rgb color = toRgb(static_cast<QRgb>(random()));
        const Lab lab = toLab(color);
        const float lightness = static_cast<float>(random() % 1001) / 10;
        colors.push_back(i % 4 != 0 ? color : toRgb(Lab{lightness, lab.a / 6, lab.b / 6}));
    }
    return colors;
}

/// What the model should say of a color.
Eigen::RowVectorXf targetOf(Rgb color, const ColorNameTable& table)
{
    // The table calls every neutral color from lightness 50 up white, mid gray included, which would make a filter by
    // name look broken. Neutral colors are therefore looked up darker, which moves that border to about 75.
    constexpr float neutralChroma = 12;
    constexpr float darkening = 25;
    Lab lab = toLab(color);
    const float neutrality = std::clamp(2 - 2 * chroma(lab) / neutralChroma, 0.0F, 1.0F);
    lab.l -= darkening * neutrality * std::clamp((lab.l - 35) / 40, 0.0F, 1.0F);

    // Its probabilities are very soft, with 0.35 for black on black. Cubing them keeps their order.
    const Eigen::RowVectorXf target = Eigen::RowVectorXf::Map(table.at(lab).data(), colorNameCount).array().cube();
    return target / target.sum();
}

Matrix softmax(Matrix scores)
{
    scores = (scores.colwise() - scores.rowwise().maxCoeff()).array().exp().eval();
    return scores.array().colwise() / scores.rowwise().sum().array();
}

} // namespace

ColorNameTable::ColorNameTable(ByteView text)
    : m_cells(cellCount)
{
    const char* position = reinterpret_cast<const char*>(text.data());
    const char* const end = position + text.size();
    for (NameProbabilities& cell : m_cells) {
        for (float& value : cell) {
            position = std::find_if(position, end, [](char character) { return character > ' '; });
            const auto [next, failure] = std::from_chars(position, end, value);
            if (failure != std::errc() || !(value >= 0 && value <= 1)) {
                throw Error(QObject::tr("This is not a table of color names: it needs %1 rows of 11 probabilities.")
                                .arg(cellCount));
            }
            value = std::max(value, 1e-4F); // The table is rounded to three places.
            position = next;
        }
    }
}

std::size_t ColorNameTable::cellOf(Lab color)
{
    const auto step = [](float value, int offset, int last) {
        return static_cast<std::size_t>(std::clamp(static_cast<int>(std::floor(value / 5)) + offset, 0, last));
    };
    return step(color.l, 0, 19) + 20 * step(color.a, 21, 41) + 840 * step(color.b, 21, 41);
}

ColorNames fitColorNames(const ColorNameTable& table, const Job& job)
{
    const std::vector<Rgb> colors = sampleColors();
    Matrix terms(std::ssize(colors), ColorNames::termCount);
    Matrix targets(std::ssize(colors), colorNameCount);
    for (Eigen::Index row = 0; row < terms.rows(); ++row) {
        terms.row(row) = Eigen::RowVectorXf::Map(ColorNames::termsOf(colors[row]).data(), terms.cols());
        targets.row(row) = targetOf(colors[row], table);
    }

    // Half of the terms' Gram matrix bounds the Hessian (Böhning 1992), so its inverse gives a step that is always
    // safe. Nesterov's momentum does the rest.
    constexpr int iterations = 200;
    const Eigen::MatrixXd precise = terms.cast<double>();
    const Matrix steps = (0.5 * precise.transpose() * precise).ldlt().solve(precise.transpose()).cast<float>();
    const LinearMap stepFor(steps);
    Matrix weights = Matrix::Zero(colorNameCount, terms.cols());
    Matrix previous = weights;
    for (int iteration = 0; iteration < iterations; ++iteration) {
        job.report(QObject::tr("Fitting color names"), iteration, iterations);
        const float momentum = static_cast<float>(iteration) / static_cast<float>(iteration + 3);
        const Matrix ahead = weights + momentum * (weights - previous);
        const Matrix errors = (targets - softmax(LinearMap(ahead).apply(terms))).transpose();
        previous = std::exchange(weights, ahead + stepFor.apply(errors));
    }
    return ColorNames({weights.data(), static_cast<std::size_t>(weights.size())});
}

double agreement(const ColorNames& names, const ColorNameTable& table)
{
    constexpr int levels = 86;
    constexpr int colorCount = levels * levels * levels;
    int same = 0;
    for (int i = 0; i < colorCount; ++i) {
        const Rgb color = toRgb(qRgb(i % levels * 3, i / levels % levels * 3, i / levels / levels * 3));
        const NameProbabilities& cell = table.at(toLab(color));
        same += names.nameOf(color) == static_cast<ColorName>(std::ranges::max_element(cell) - cell.begin()) ? 1 : 0;
    }
    return static_cast<double>(same) / colorCount;
}

} // namespace tinct
