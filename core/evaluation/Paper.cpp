#include "core/evaluation/Paper.h"

#include "core/evaluation/ColorExperiments.h"
#include "core/evaluation/Gist.h"
#include "core/evaluation/Methods.h"
#include "core/evaluation/ScratchLibrary.h"
#include "core/evaluation/WordModel.h"

#include <QLocale>

namespace tinct::evaluation {
namespace {

using FeatureSet = std::vector<CodedFeatures> Descriptions::*;

auto byWords(FeatureSet features, Voting voting)
{
    return [=](const Subject& subject) { return rankerByWords(subject.descriptions.*features, voting); };
}

/// The published rows of Table 3.
Table comparePublishedMethods(const Study& study, const WordModels& models)
{
    Table table{
        "table3",
        QObject::tr("Table 3. The methods compared"),
        QObject::tr("The size is that of the vocabulary or the vector. The paper’s vocabularies have 20,000 and "
                    "200,000 words. Only the last row checks geometry."),
        {{"method", QObject::tr("Method")},
         {"descriptor", QObject::tr("Descriptor")},
         {"size", QObject::tr("Size"), 0}}};
    const auto add = [&](Method method, const char* descriptor, int size, const auto& rankerFor, Published published) {
        study.addRow(table, {{"method", nameOf(method)}, {"descriptor", descriptor}, {"size", size}}, rankerFor,
                     published);
    };
    const auto byGist = [](const Subject& subject) {
        return rankerByDistance(subject.descriptions.gists, ColorMetric::L2);
    };
    const auto byColors = [](const Subject& subject) {
        return rankerByDistance(signaturesOf(subject.descriptions.histograms[Learned256]), ColorMetric::L1);
    };
    const int words = models.sift.vocabulary.size();
    const int opponentWords = models.opponent->vocabulary.size();
    using enum Method;
    add(Bow, "SIFT", words, byWords(&Descriptions::sift, bagOfWords), {46.9, 2.88});
    add(Bow, "SIFT", models.large->vocabulary.size(), byWords(&Descriptions::large, bagOfWords), {57.2, 2.95});
    add(He, "SIFT", words, byWords(&Descriptions::sift, hammingEmbedding), {74.5, 3.30});
    add(Gist, "RGB pixels", gistSize, byGist, {37.6, 2.06});
    add(Bow, "OpponentSIFT", opponentWords, byWords(&Descriptions::opponent, bagOfWords), {57.9, 2.28});
    add(He, "OpponentSIFT", opponentWords, byWords(&Descriptions::opponent, hammingEmbedding), {76.5, 2.58});
    add(Boc, "Lab pixels", 256, byColors, {63.8, 3.34});
    add(Lboc, "SIFT + BOC", words, byWords(&Descriptions::sift, localBagOfColors), {78.9, 3.50});
    return table;
}

void addOwnMethods(Table& table, std::vector<Failures>& failures, const Study& study, const Observer& observer)
{
    QJsonObject color{{"method", nameOf(Method::Color)}, {"descriptor", descriptionOf(Method::Color)}};
    QJsonObject best{{"method", nameOf(Method::Best)}, {"descriptor", descriptionOf(Method::Best)}};
    for (const Subject& subject : study.subjects) {
        ScratchLibrary library(subject.benchmark, IndexDepth::Full, observer);
        color[subject.column().key] = score(subject.benchmark, library.ranker(SearchMethod::Color), study.job).score;
        const Outcome outcome = score(subject.benchmark, library.ranker(SearchMethod::Best), study.job);
        best[subject.column().key] = outcome.score;
        failures.push_back(worstQueries(subject.benchmark, outcome, nameOf(Method::Best)));
    }
    table.rows.insert(table.rows.end(), {color, best});
}

Table compareSplits(const Study& study)
{
    Table table{"figure2",
                QObject::tr("Figure 2. Sharing 64 bits between shape and color"),
                QObject::tr("With no bits for color this is Hamming embedding, and with 16 the local bag of colors. "
                            "The visual word still describes shape when all bits go to color."),
                {{"color_bits", QObject::tr("Bits for color"), 0}}};
    for (int bits = 0; bits <= LbocEmbedding::bits; bits += 8) {
        study.addRow(table, {{"color_bits", bits}}, byWords(&Descriptions::sift, {true, bits}));
    }
    study.addCharts(table);
    return table;
}

Table compareAmongDistractors(const Study& study, std::span<const CodedFeatures> distractors)
{
    Table table{"distractors",
                QObject::tr("Hamming embedding and the local bag of colors among more photos"),
                QObject::tr("The paper adds 100,000 photos to the full Holidays, and finds 61.2 and 65.3."),
                {{"distractors", QObject::tr("Distractors"), 0}}};
    std::vector<std::size_t> counts{0};
    for (int halvings = 4; halvings >= 0; --halvings) {
        if (distractors.size() >> halvings > 0) {
            counts.push_back(distractors.size() >> halvings);
        }
    }
    for (const std::size_t count : counts) {
        table.rows.push_back({{"distractors", static_cast<qint64>(count)}});
    }
    for (const Subject& subject : study.subjects) {
        Chart& chart = table.charts.emplace_back(Chart{subject.column().heading});
        for (const auto& [name, voting] : {std::pair("HE", hammingEmbedding), std::pair("LBOC", localBagOfColors)}) {
            const Column column = subject.column(name);
            table.columns.push_back(column);
            chart.lines.push_back({column.key, name, column.decimals});
            for (std::size_t row = 0; row < counts.size(); ++row) {
                const Ranker ranker = rankerByWords(subject.descriptions.sift, voting, distractors.first(counts[row]));
                table.rows[row][column.key] = score(subject.benchmark, ranker, study.job).score;
            }
        }
    }
    return table;
}

} // namespace

Report reproducePaper(const PaperSetup& setup, const Observer& observer)
{
    const std::vector<ColorCodebook> codebooks = learnCodebooks(setup.training, observer.job);
    const WordModels models = learnWordModels(setup.training, WordModelSet::All, observer.job);
    Study study{.job = observer.job};
    for (const Benchmark& benchmark : setup.benchmarks) {
        const Describers all{codebooks, true, &models.sift, &*models.large, &*models.opponent};
        study.subjects.push_back({benchmark, describe(benchmark.photos, all, observer)});
    }

    Report report{QObject::tr("Bag-of-colors for improved image search, reproduced"),
                  {QObject::tr("Palettes and visual words were learned from %1 other photos.")
                       .arg(QLocale(QLocale::English).toString(setup.training.count)),
                   QObject::tr("Published figures are those of Wengert, Douze and Jégou 2011, on the full sets at full "
                               "size. A part of a set is easier: compare its order of the rows, not its figures.")}};
    report.palettes = {codebooks[Learned16].colors, codebooks[Learned32].colors, codebooks[Learned64].colors};
    report.tables = {compareSignatures(study, codebooks), comparePaletteSizes(study, codebooks, setup.timedRows),
                     comparePublishedMethods(study, models)};
    addOwnMethods(report.tables.back(), report.failures, study, observer);
    report.tables.push_back(compareSplits(study));
    if (!setup.distractors.empty()) {
        std::vector<LabelledPhoto> shuffled = setup.distractors;
        sortByContent(shuffled);
        report.tables.push_back(
            compareAmongDistractors(study, describe(shuffled, {.sift = &models.sift}, observer).sift));
    }
    return report;
}

} // namespace tinct::evaluation
