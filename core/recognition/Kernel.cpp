#include "core/recognition/Kernel.h"

#include "core/recognition/CrossValidation.h"
#include "core/recognition/TrainingVectors.h"

#include <QObject>
#include <QStringList>

namespace tinct {
namespace {

QString describe(const Representation& representation)
{
    const std::array names{QObject::tr("color edges"), QObject::tr("shape"),     QObject::tr("color"),
                           QObject::tr("shape"),       QObject::tr("color"),     QObject::tr("early"),
                           QObject::tr("product"),     QObject::tr("attention"), QObject::tr("portmanteau")};
    QStringList details;
    if (representation.isTopDown()) {
        details
            << QObject::tr("shape^%1 color^%2").arg(representation.exponents.shape).arg(representation.exponents.color);
    }
    if (representation.pyramidDepth > 0) {
        details << QObject::tr("%1 x %1 pyramid").arg(1 << representation.pyramidDepth);
    }
    const QString& name = names[static_cast<std::size_t>(representation.kind)];
    return details.isEmpty() ? name : QString("%1 (%2)").arg(name, details.join(", "));
}

} // namespace

std::shared_ptr<const Kernel> makeKernel(const TrainingSet& set, Representation representation, const Job& job,
                                         Folds unseen)
{
    Matrix products = TrainingVectors(set, representation, job, unseen).dotProducts();
    return std::make_shared<const Kernel>(Kernel{std::move(representation), std::move(products)});
}

Matrix KernelMix::products() const
{
    const Eigen::Index count = kernels.front()->products.rows();
    Matrix mixed = Matrix::Zero(count, count);
    for (std::size_t index = 0; index < kernels.size(); ++index) {
        mixed += weights[index] * kernels[index]->products;
    }
    if (isProduct) {
        mixed = (mixed.array() - 1).exp();
    }
    return mixed;
}

bool KernelMix::isTopDown() const
{
    return std::ranges::any_of(kernels, [](const auto& kernel) { return kernel->representation.isTopDown(); });
}

KernelMix KernelMix::blindTo(int fold, const TrainingSet& set, const Job& job) const
{
    KernelMix blind = *this;
    for (std::shared_ptr<const Kernel>& kernel : blind.kernels) {
        if (kernel->representation.isTopDown()) {
            kernel = makeKernel(set, kernel->representation, job, Folds().set(fold));
        }
    }
    return blind;
}

QString KernelMix::describe() const
{
    QStringList terms;
    for (std::size_t index = 0; index < kernels.size(); ++index) {
        const QString term = tinct::describe(kernels[index]->representation);
        terms << (weights.size() > 1 ? QString("%1% %2").arg(qRound(100 * weights[index])).arg(term) : term);
    }
    return terms.join(isProduct ? " x " : " + ");
}

KernelMix learnKernelWeights(const TrainingSet& set, std::vector<std::shared_ptr<const Kernel>> kernels, float norm,
                             const Job& job)
{
    constexpr int rounds = 12;
    const std::size_t count = kernels.size();
    KernelMix mix{std::move(kernels), std::vector(count, 1 / static_cast<float>(count))};
    for (int round = 0; round < rounds; ++round) {
        const Matrix coefficients = CrossValidation(set, job).train(mix.products()).coefficients;
        // Each weight follows the length that the machines have in that kernel's space.
        for (std::size_t index = 0; index < count; ++index) {
            const float length = LinearMap(coefficients)
                                     .apply(mix.kernels[index]->products)
                                     .cwiseProduct(coefficients.transpose())
                                     .sum();
            mix.weights[index] =
                std::pow(mix.weights[index] * mix.weights[index] * std::max(length, 1e-6F), 1 / (norm + 1));
        }
        auto weights = Eigen::VectorXf::Map(mix.weights.data(), std::ssize(mix.weights));
        weights /= weights.sum();
    }
    return mix;
}

} // namespace tinct
