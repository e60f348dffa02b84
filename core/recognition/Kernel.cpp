#include "core/recognition/Kernel.h"

#include "core/base/Parallel.h"
#include "core/recognition/CrossValidation.h"

#include <QObject>
#include <QStringList>

namespace tinct {
namespace {

/// `vectors * vectors^T`, in tiles that stay in cache, and only once for each pair.
Matrix dotProducts(const Matrix& vectors, const Job& job)
{
    constexpr Eigen::Index tileRows = 96;
    constexpr Eigen::Index tileColumns = 1024;
    const Eigen::Index count = vectors.rows();
    Matrix products = Matrix::Zero(count, count);
    parallelFor((count + tileRows - 1) / tileRows, [&](std::size_t tile) {
        const Eigen::Index first = static_cast<Eigen::Index>(tile) * tileRows;
        const Eigen::Index rows = std::min(tileRows, count - first);
        for (Eigen::Index column = 0; column < vectors.cols(); column += tileColumns) {
            job.throwIfCancelled();
            const auto rest =
                vectors.block(first, column, count - first, std::min(tileColumns, vectors.cols() - column));
            products.block(first, first, count - first, rows) += LinearMap(rest.topRows(rows)).apply(rest);
        }
    });
    return products.selfadjointView<Eigen::Lower>();
}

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

Matrix trainingVectors(const TrainingSet& set, const Representation& representation, const Job& job, Folds unseen)
{
    std::vector<Representer> representers;
    for (int fold = 0; fold < foldCount; ++fold) {
        representers.emplace_back(representation, representation.isTopDown() ? countWords(set, Folds(unseen).set(fold))
                                                                             : WordStatistics());
    }
    const std::vector<int> folds = set.folds();
    Matrix vectors(std::ssize(set.photos), representation.size(set.classCount()));
    parallelFor(set.photos.size(), [&](std::size_t photo) {
        job.throwIfCancelled();
        const std::span vector(vectors.row(static_cast<Eigen::Index>(photo)).data(), vectors.cols());
        representers[folds[photo]].write(set.photos[photo], vector);
    });
    return vectors;
}

std::shared_ptr<const Kernel> makeKernel(const TrainingSet& set, Representation representation, const Job& job)
{
    Matrix products = dotProducts(trainingVectors(set, representation, job), job);
    return std::make_shared<const Kernel>(Kernel{std::move(representation), std::move(products)});
}

Matrix KernelMix::products() const
{
    const Eigen::Index count = kernels.front()->products.rows();
    Matrix mixed = Matrix::Zero(count, count);
    for (std::size_t index = 0; index < kernels.size(); ++index) {
        mixed += weights[index] * kernels[index]->products;
    }
    return isProduct ? Matrix((mixed.array() - 1).exp()) : mixed;
}

bool KernelMix::isTopDown() const
{
    return std::ranges::any_of(kernels, [](const auto& kernel) { return kernel->representation.isTopDown(); });
}

KernelMix KernelMix::blindTo(int fold, const TrainingSet& set, const Job& job) const
{
    KernelMix blind = *this;
    for (std::shared_ptr<const Kernel>& kernel : blind.kernels) {
        if (const Representation& representation = kernel->representation; representation.isTopDown()) {
            Matrix products = dotProducts(trainingVectors(set, representation, job, Folds().set(fold)), job);
            kernel = std::make_shared<const Kernel>(Kernel{representation, std::move(products)});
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
