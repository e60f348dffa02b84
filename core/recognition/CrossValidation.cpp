#include "core/recognition/CrossValidation.h"

#include "core/base/Parallel.h"
#include "core/recognition/Svm.h"

#include <numeric>

namespace tinct {
namespace {

std::vector<float> slackOf(const TrainingSet& set)
{
    // Both are in units of the kernel, whose diagonal is 1.
    constexpr float decidedSlack = 0.02F;
    constexpr float backgroundSlack = 0.5F;
    std::vector<float> slack;
    for (const Labels& labels : set.labels) {
        slack.push_back(labels.isBackground() ? backgroundSlack : decidedSlack);
    }
    return slack;
}

float median(std::vector<float> values)
{
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

/// The photos from the highest score for a category to the lowest.
std::vector<int> ranking(const Matrix& scores, int category)
{
    std::vector<int> order(scores.rows());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int photo) { return scores(photo, category); });
    return order;
}

} // namespace

Matrix Calibration::apply(const Matrix& scores) const
{
    return (scores.rowwise() - origins).array().rowwise() * scales.array();
}

CrossValidation::CrossValidation(const TrainingSet& set, Job job)
    : m_set(set)
    , m_job(std::move(job))
    , m_folds(set.folds())
    , m_targets(set.categoryCount)
{
    for (int category = 0; category < set.categoryCount; ++category) {
        for (const Labels& labels : set.labels) {
            m_targets[category].push_back(labels.isIn(category) ? 1 : -1);
        }
    }
}

Machines CrossValidation::train(const Matrix& kernel, Folds without) const
{
    const std::vector<float> slack = slackOf(m_set);
    Machines machines{Matrix(m_set.categoryCount, std::ssize(m_folds)), Eigen::RowVectorXf(m_set.categoryCount)};
    parallelFor(m_targets.size(), [&](std::size_t category) {
        m_job.throwIfCancelled();
        std::vector<int> targets = m_targets[category];
        for (std::size_t photo = 0; photo < targets.size(); ++photo) {
            targets[photo] = without[m_folds[photo]] ? 0 : targets[photo];
        }
        const SvmSolution solution = trainSvm(kernel, slack, targets);
        machines.coefficients.row(static_cast<Eigen::Index>(category)) = solution.coefficients;
        machines.biases[static_cast<Eigen::Index>(category)] = solution.bias;
    });
    return machines;
}

Matrix CrossValidation::heldOutScores(std::span<const Matrix> kernels) const
{
    Matrix scores(std::ssize(m_folds), m_set.categoryCount);
    for (int fold = 0; fold < foldCount; ++fold) {
        const Matrix& kernel = kernels[fold % kernels.size()];
        const Machines machines = train(kernel, Folds().set(fold));
        const Matrix all = LinearMap(machines.coefficients).apply(kernel).rowwise() + machines.biases;
        for (Eigen::Index photo = 0; photo < scores.rows(); ++photo) {
            if (m_folds[photo] == fold) {
                scores.row(photo) = all.row(photo);
            }
        }
    }
    return scores;
}

bool CrossValidation::spareLikelyMembers(const Matrix& calibratedScores)
{
    // Scores are measured from the median outsider, so at least half of the outsiders stay.
    constexpr float doubtThreshold = 0.5F;
    bool any = false;
    for (int category = 0; category < m_set.categoryCount; ++category) {
        for (Eigen::Index photo = 0; photo < calibratedScores.rows(); ++photo) {
            if (m_set.labels[photo].isBackground()) {
                const bool spared = calibratedScores(photo, category) > doubtThreshold;
                m_targets[category][photo] = spared ? 0 : -1;
                any = any || spared;
            }
        }
    }
    return any;
}

Calibration calibrate(const TrainingSet& set, const Matrix& heldOutScores)
{
    // Where examples hardly stand out, the scale comes from the outsiders instead, so that few of them pass.
    constexpr float fewestMedianDeviations = 8;
    Calibration calibration{Eigen::RowVectorXf(set.categoryCount), Eigen::RowVectorXf(set.categoryCount)};
    for (int category = 0; category < set.categoryCount; ++category) {
        std::vector<float> members;
        std::vector<float> outsiders;
        for (Eigen::Index photo = 0; photo < heldOutScores.rows(); ++photo) {
            (set.labels[photo].isIn(category) ? members : outsiders).push_back(heldOutScores(photo, category));
        }
        const float origin = median(outsiders);
        for (float& score : outsiders) {
            score = std::abs(score - origin);
        }
        const float gap = std::reduce(members.begin(), members.end()) / static_cast<float>(members.size()) - origin;
        calibration.origins[category] = origin;
        calibration.scales[category] = 1 / std::max({gap, fewestMedianDeviations * median(outsiders), 1e-3F});
    }
    if (set.classCount() == set.categoryCount) {
        // The task is then to pick one category, which the machines do best as they are: estimating a scale for each
        // costs two points of accuracy on Flowers-17.
        calibration.origins.setConstant(calibration.origins.mean());
        calibration.scales.setConstant(calibration.scales.mean());
    }
    return calibration;
}

double meanAveragePrecision(const TrainingSet& set, const Matrix& heldOutScores)
{
    double sum = 0;
    for (int category = 0; category < set.categoryCount; ++category) {
        int rank = 0;
        int found = 0;
        double precisions = 0;
        for (const int photo : ranking(heldOutScores, category)) {
            ++rank;
            if (set.labels[photo].isIn(category)) {
                precisions += static_cast<double>(++found) / rank;
            }
        }
        sum += precisions / found;
    }
    return sum / set.categoryCount;
}

std::vector<std::vector<int>> confusionOf(const TrainingSet& set, const Matrix& calibratedScores)
{
    const int none = set.categoryCount;
    const int size = set.classCount();
    std::vector confusion(size, std::vector<int>(size));
    for (Eigen::Index photo = 0; photo < calibratedScores.rows(); ++photo) {
        int guess = 0;
        if (calibratedScores.row(photo).maxCoeff(&guess) < memberThreshold && size > none) {
            guess = none;
        }
        const Labels& labels = set.labels[photo];
        ++confusion[labels.isIn(guess) ? guess : labels.in.empty() ? none : labels.in.front()][guess];
    }
    return confusion;
}

} // namespace tinct
