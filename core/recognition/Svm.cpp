#include "core/recognition/Svm.h"

#include <algorithm>

namespace tinct {
namespace {

using Row = Eigen::Array<float, 1, Eigen::Dynamic>;

/// Sequential minimal optimization, with the choice of pairs of Fan, Chen and Lin 2005. LIBSVM does the same, but on a
/// copy of the kernel that is four times its size.
///
/// The coefficients sum to zero, and each has the sign of its target or is zero. A step moves weight from one photo to
/// another that falls further short of its target.
class Solver {
public:
    Solver(const Matrix& kernel, std::span<const float> slack, std::span<const int> targets)
        : m_kernel(kernel)
        , m_slack(slack)
        , m_targets(targets)
        , m_diagonal(kernel.diagonal().transpose().array() + Row::Map(slack.data(), kernel.rows()))
        , m_coefficients(Row::Zero(kernel.rows()))
        , m_shortfalls(Eigen::RowVectorXi::Map(targets.data(), kernel.rows()).cast<float>())
        , m_barsToRise(kernel.rows())
        , m_barsToFall(kernel.rows())
    {
        for (Eigen::Index photo = 0; photo < kernel.rows(); ++photo) {
            updateBars(photo);
        }
    }

    /// Returns false if no step is worth taking.
    bool step()
    {
        constexpr float tolerance = 0.01F;
        constexpr float flattest = 1e-12F;
        const Eigen::Index rising = positionOfLargest(m_scratch = m_shortfalls - m_barsToRise);
        m_scratch = (m_scratch[rising] - m_shortfalls - m_barsToFall).max(0);
        if (m_scratch.maxCoeff() < tolerance) {
            return false;
        }
        const auto curvatures = (m_diagonal[rising] + m_diagonal - 2 * m_kernel.row(rising).array()).max(flattest);
        const Eigen::Index falling = positionOfLargest(m_scratch = m_scratch.square() / curvatures);

        float amount = (m_shortfalls[rising] - m_shortfalls[falling]) / curvatures[falling];
        amount = m_targets[rising] < 0 ? std::min(amount, -m_coefficients[rising]) : amount;
        amount = m_targets[falling] > 0 ? std::min(amount, m_coefficients[falling]) : amount;
        m_shortfalls -= amount * (m_kernel.row(rising) - m_kernel.row(falling)).array();
        for (const auto& [photo, change] : {std::pair(rising, amount), std::pair(falling, -amount)}) {
            m_coefficients[photo] += change;
            m_shortfalls[photo] -= change * m_slack[photo];
            updateBars(photo);
        }
        return true;
    }

    [[nodiscard]] SvmSolution solution() const
    {
        const Row isSupport = (m_coefficients != 0).cast<float>();
        return {m_coefficients, (m_shortfalls * isSupport).sum() / std::max(isSupport.sum(), 1.0F)};
    }

private:
    /// Eigen's own search for the position is not vectorized.
    static Eigen::Index positionOfLargest(const Row& values)
    {
        return std::find(values.data(), values.data() + values.size() - 1, values.maxCoeff()) - values.data();
    }

    void updateBars(Eigen::Index photo)
    {
        constexpr float barred = 1e15F;
        m_barsToRise[photo] = m_targets[photo] > 0 || m_coefficients[photo] < 0 ? 0 : barred;
        m_barsToFall[photo] = m_targets[photo] < 0 || m_coefficients[photo] > 0 ? 0 : barred;
    }

    const Matrix& m_kernel;
    std::span<const float> m_slack;
    std::span<const int> m_targets;
    Row m_diagonal; ///< With the slack.
    Row m_coefficients;
    Row m_shortfalls; ///< Each target less its score without the bias.
    Row m_barsToRise; ///< Zero if a coefficient is free to move that way, and else huge.
    Row m_barsToFall;
    Row m_scratch;
};

} // namespace

SvmSolution trainSvm(const Matrix& kernel, std::span<const float> slack, std::span<const int> targets)
{
    // It takes a few steps a photo. The limit is for rounding errors that would never settle.
    const std::size_t mostSteps = 10'000 + 100 * targets.size();
    Solver solver(kernel, slack, targets);
    for (std::size_t steps = 0; steps < mostSteps && solver.step();) {
        ++steps;
    }
    return solver.solution();
}

} // namespace tinct
