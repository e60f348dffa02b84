#include "core/recognition/Learner.h"

#include "core/base/Error.h"
#include "core/recognition/CrossValidation.h"
#include "core/recognition/Portmanteau.h"
#include "core/recognition/TrainingVectors.h"

namespace tinct {
namespace {

// The candidates of each choice, the default first.

/// The shares of color edges, shape and color.
constexpr std::array<std::array<float, summaryPartCount>, 3> summaryMixes{{
    {0.6F, 0.3F, 0.1F},
    {0.5F, 0.15F, 0.35F},
    {0.45F, 0.05F, 0.5F},
}};
constexpr std::array shapeShares{0.7F, 0.85F, 0.95F, 0.5F, 0.2F};
constexpr std::array<CueExponents, 5> attentionExponents{{usualAttentionExponents, {0, 1}, {0, 3}, {1, 2}, {1, 3}}};
constexpr std::array<CueExponents, 4> portmanteauExponents{
    {usualPortmanteauExponents, {2, 0.25F}, {2, 0.125F}, {1, 1}}};
constexpr std::array mklNorms{2.0F, 1.25F, 1.0F};

/// A deeper pyramid is not tried if the training vectors would have more values than this, which take seconds.
constexpr Eigen::Index largestPyramid = 64 << 20;

} // namespace

Learner::Learner(const TrainingSet& set, Job job)
    : m_set(set)
    , m_job(std::move(job))
{
}

bool Learner::canLearn(Method method, int categoryCount)
{
    return categoryCount <= mostAttentionCategories || (method != Method::Attention && method != Method::Mkl);
}

Learned Learner::learn(Method method)
{
    if (!canLearn(method, m_set.categoryCount)) {
        throw Error(QObject::tr("The method “%1” takes at most %2 categories. Choose another.")
                        .arg(toText(method))
                        .arg(mostAttentionCategories));
    }
    m_job.report(QObject::tr("Learning"), 0, 0);
    const KernelMix mix = mixFor(method);
    std::vector<Matrix> kernels;
    for (int fold = 0; fold < (mix.isTopDown() ? foldCount : 1); ++fold) {
        kernels.push_back(mix.blindTo(fold, m_set, m_job).products());
    }
    CrossValidation validation(m_set, m_job);
    Matrix scores = validation.heldOutScores(kernels);
    if (validation.spareLikelyMembers(calibrate(m_set, scores).apply(scores))) {
        scores = validation.heldOutScores(kernels);
    }
    const Calibration calibration = calibrate(m_set, scores);
    Machines machines = mix.isTopDown() ? validation.train(mix.products()) : validation.train(kernels.front());
    kernels.clear(); // At the limit of examples each takes 64 MB.
    machines.coefficients.array().colwise() *= calibration.scales.transpose().array();
    return {makeClassifier(mix, std::move(machines.coefficients), calibration.apply(machines.biases)),
            {method, confusionOf(m_set, calibration.apply(scores)), mix.describe()}};
}

KernelMix Learner::mixFor(Method method)
{
    switch (method) {
    case Method::Best:
        return bestSummaryMix();
    case Method::Shape:
        return {{tunedKernel(Kind::Shape)}};
    case Method::Color:
        return {{tunedKernel(Kind::Color)}};
    case Method::Early:
        return {{tunedKernel(Kind::Early)}};
    case Method::Late: // Joining two weighted histograms adds their kernels.
    case Method::KernelProduct:
        return choose(shapeShares.size(), [&](std::size_t index) {
            return KernelMix{{tunedKernel(Kind::Shape), tunedKernel(Kind::Color)},
                             {shapeShares[index], 1 - shapeShares[index]},
                             method == Method::KernelProduct};
        });
    case Method::Product:
        return {{tunedKernel(Kind::Product)}};
    case Method::Attention:
        return {{tunedKernel(Kind::Attention)}};
    case Method::Portmanteau:
        return {{tunedKernel(Kind::Portmanteau)}};
    case Method::Mkl:
        break;
    }
    std::vector<std::shared_ptr<const Kernel>> kernels;
    for (const Kind kind : {Kind::Shape, Kind::Color, Kind::Early, Kind::Product, Kind::Attention, Kind::Portmanteau}) {
        kernels.push_back(tunedKernel(kind));
    }
    return choose(mklNorms.size(),
                  [&](std::size_t index) { return learnKernelWeights(m_set, kernels, mklNorms[index], m_job); });
}

KernelMix Learner::bestSummaryMix()
{
    std::vector<std::shared_ptr<const Kernel>> kernels;
    for (const Kind kind : {Kind::SummaryOpponent, Kind::SummaryShape, Kind::SummaryColor}) {
        kernels.push_back(makeKernel(m_set, {kind}, m_job));
    }
    return choose(summaryMixes.size(), [&](std::size_t index) {
        return KernelMix{kernels, {summaryMixes[index].begin(), summaryMixes[index].end()}};
    });
}

std::shared_ptr<const Kernel> Learner::tunedKernel(Kind kind)
{
    if (const auto known = m_tuned.find(kind); known != m_tuned.end()) {
        return known->second;
    }
    const auto mixOf = [&](const Representation& candidate) {
        return KernelMix{{makeKernel(m_set, candidate, m_job)}};
    };
    KernelMix flat;
    if (kind == Kind::Attention) {
        flat = choose(attentionExponents.size(),
                      [&](std::size_t index) { return mixOf({kind, 0, attentionExponents[index]}); });
    } else if (kind == Kind::Portmanteau) {
        const WordStatistics statistics = countWords(m_set);
        flat = choose(portmanteauExponents.size(), [&](std::size_t index) {
            const CueExponents exponents = portmanteauExponents[index];
            return mixOf({kind, 0, exponents, learnPortmanteau(m_set, statistics.raisedTo(exponents), m_job)});
        });
    } else {
        flat = mixOf({kind});
    }

    std::vector<Representation> pyramids{flat.kernels.front()->representation};
    for (Representation deeper = pyramids.front(); ++deeper.pyramidDepth <= Representation::deepestPyramid;) {
        if (deeper.size(m_set.classCount()) * std::ssize(m_set.photos) <= largestPyramid) {
            pyramids.push_back(deeper);
        }
    }
    const auto pyramid = [&](std::size_t depth) { return depth == 0 ? flat : mixOf(pyramids[depth]); };
    return m_tuned[kind] = choose(pyramids.size(), pyramid).kernels.front();
}

KernelMix Learner::choose(std::size_t count, const std::function<KernelMix(std::size_t)>& candidate)
{
    const auto examples = std::ranges::count_if(m_set.labels, [](const Labels& labels) { return !labels.in.empty(); });
    // About what it is worth to rank one example better.
    const double luck = 0.5 / static_cast<double>(examples);
    KernelMix best;
    double bestQuality = -1;
    for (std::size_t index = 0; index < count; ++index) {
        KernelMix mix = candidate(index);
        // Without blindTo(), which takes five times as long: this only ranks candidates that share the same optimism.
        const Matrix scores = CrossValidation(m_set, m_job).heldOutScores(std::array{mix.products()});
        const double quality = meanAveragePrecision(m_set, scores) + (index == 0 ? luck : 0);
        if (quality > bestQuality) {
            bestQuality = quality;
            best = std::move(mix);
        }
    }
    return best;
}

Classifier Learner::makeClassifier(const KernelMix& mix, Matrix coefficients, Matrix biases) const
{
    std::vector<Classifier::Part> parts;
    for (std::size_t index = 0; index < mix.kernels.size(); ++index) {
        const Representation& representation = mix.kernels[index]->representation;
        const TrainingVectors vectors(m_set, representation, m_job);
        // A sum of dot products folds into one vector a category, so scoring is cheap.
        Matrix rows = mix.isProduct ? vectors.rows(0, coefficients.cols()) : vectors.weightedSums(coefficients);
        rows *= mix.weights[index];
        parts.push_back({representation, std::move(rows)});
    }
    return {mix.isTopDown() ? countWords(m_set) : WordStatistics(), std::move(parts),
            mix.isProduct ? std::move(coefficients) : Matrix(), std::move(biases)};
}

} // namespace tinct
