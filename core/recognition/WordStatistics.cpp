#include "core/recognition/WordStatistics.h"

namespace tinct {
namespace {

Matrix withUnitRows(const Matrix& rows)
{
    return rows.array().colwise() / rows.rowwise().sum().array();
}

Matrix classGivenWord(const TrainingSet& set, Folds without, CodebookId vocabulary, std::uint16_t PatchWords::* word)
{
    const int wordCount = specOf(vocabulary).words;
    const std::vector<int> folds = set.folds();
    const std::vector<int> noCategory{set.categoryCount};
    Matrix counts = Matrix::Zero(set.classCount(), wordCount);
    for (std::size_t photo = 0; photo < set.photos.size(); ++photo) {
        if (without[folds[photo]]) {
            continue;
        }
        Eigen::RowVectorXf histogram = Eigen::RowVectorXf::Zero(wordCount);
        for (const PatchWords& patch : set.photos[photo].words.words()) {
            ++histogram[patch.*word];
        }
        // The root keeps one photo's backdrop from passing for a trait of its category.
        histogram = histogram.cwiseSqrt();
        for (const int category : set.labels[photo].in.empty() ? noCategory : set.labels[photo].in) {
            counts.row(category) += histogram / histogram.sum();
        }
    }
    // Smoothing gives each class one more photo, which is the mean of them all. It weighs the same with folds left
    // out, or new photos would get sharper probabilities than training photos did.
    counts.array() += 1e-3F / static_cast<float>(wordCount);
    const float share = 1 - static_cast<float>(without.count()) / foldCount;
    counts.rowwise() += (share * counts.colwise().sum() / counts.sum()).eval();
    return withUnitRows(withUnitRows(counts).transpose());
}

} // namespace

WordStatistics WordStatistics::raisedTo(CueExponents exponents) const
{
    return {shape.array().pow(exponents.shape), color.array().pow(exponents.color)};
}

Matrix WordStatistics::attention(std::span<const PatchWords> patches) const
{
    Matrix rows(std::ssize(patches), shape.cols());
    for (Eigen::Index row = 0; row < rows.rows(); ++row) {
        rows.row(row) = shape.row(patches[row].shape).cwiseProduct(color.row(patches[row].color));
    }
    return rows;
}

Matrix WordStatistics::posteriors(std::span<const PatchWords> patches) const
{
    Matrix rows = attention(patches);
    for (auto row : rows.rowwise()) {
        row *= 1 / row.sum();
    }
    return rows;
}

WordStatistics countWords(const TrainingSet& set, Folds without)
{
    return {classGivenWord(set, without, CodebookId::Shape, &PatchWords::shape),
            classGivenWord(set, without, CodebookId::Color, &PatchWords::color)};
}

} // namespace tinct
