#include "core/evaluation/ColorExperiments.h"

#include "core/evaluation/Timings.h"

#include <QLocale>
#include <QObject>

namespace tinct::evaluation {
namespace {

struct SignatureRow {
    const char* number; ///< In the paper's table.
    Codebook codebook;
    ColorRecipe recipe;
    Published published;
};

using enum ColorMetric;
constexpr SignatureOptions plain{.useIdf = false, .power = 1};
constexpr SignatureOptions rooted{.useIdf = false};
constexpr SignatureOptions weighted{.power = 1};

constexpr SignatureRow signatureRows[] = {
    {"1", Structured64, {plain, L1}, {38.0}},
    {"2", Structured512, {plain, L1}, {45.3}},
    {"3", Structured512, {plain, EarthMovers}, {43.1}},
    {"4", Structured512, {rooted, L1}, {54.4}},
    {"5", Learned256, {plain, L1}, {54.5}},
    {"6", Learned256, {rooted, L1}, {62.8}},
    {"7", Learned256, {{}, L1}, {63.8, 3.34}},
    {"8", Learned256, {{}, ChiSquared}, {63.5}},
    {"9", Learned256, {{}, JensenShannon}, {63.3}},
    {"10", Learned256, {{}, EarthMovers}, {59.6}},
    {"", Learned256, {weighted, L1}, {}},
    {"", Learned256, {{}, L2}, {}},
    {"", Learned256, {{}, Intersection}, {}},
    {"", Rgb256, {{}, L1}, {59.9}},
    {"", Learned256, {weighted, L2, true}, {38.4}},
};

struct SizeRow {
    Codebook codebook;
    double holidays;
    double signatureTime;
    double searchTime;
};

constexpr SizeRow publishedSizes[] = {
    {Learned16, 41.2, 22, 31},      {Learned32, 51.8, 25, 59},   {Learned64, 57.1, 27, 112},
    {Learned128, 61.0, 47, 223},    {Learned256, 63.8, 65, 432}, {Learned512, 64.0, 128, 851},
    {Learned1024, 64.6, 220, 1692},
};

QString kindOf(Codebook codebook)
{
    return codebook == Rgb256 ? "learned in RGB" : codebook >= Structured64 ? "structured" : "learned";
}

std::vector<PixelSample> someSamples(const Benchmark& benchmark)
{
    constexpr std::size_t count = 51;
    std::vector<PixelSample> samples;
    for (const std::size_t query : std::span(benchmark.queries).first(std::min(count, benchmark.queries.size()))) {
        samples.push_back(samplePixels(pixelsOf(benchmark.photos[query], {})));
    }
    return samples;
}

} // namespace

std::vector<ColorCodebook> learnCodebooks(const TrainingPhotos& photos, const Job& job)
{
    const std::vector<Lab> colors = collectDominantColors(photos.count, photos.photo, job);
    std::vector<ColorCodebook> codebooks;
    for (int size = 16; size <= 1024; size *= 2) {
        codebooks.push_back(learnCodebook(colors, size, job));
    }
    codebooks.insert(codebooks.end(),
                     {structuredCodebook(4), structuredCodebook(8), learnCodebookInRgb(colors, 256, job)});
    return codebooks;
}

Table compareSignatures(const Study& study, std::span<const ColorCodebook> codebooks)
{
    Table table{"table1",
                QObject::tr("Table 1. The color signature"),
                QObject::tr("Row 7 is the bag of colors. The rows without a number are variants, the last of them the "
                            "plain bag of pixels. The earth mover’s distance ranks the %1 nearest by L1 again.")
                    .arg(earthMoversShortList),
                {{"row", "#"},
                 {"palette", QObject::tr("Palette")},
                 {"colors", QObject::tr("Colors"), 0},
                 {"metric", QObject::tr("Metric")},
                 {"power_law", QObject::tr("Power law")},
                 {"idf", "idf"}}};
    for (const SignatureRow& row : signatureRows) {
        const ColorRecipe& recipe = row.recipe;
        const std::vector<Lab>& colors = codebooks[row.codebook].colors;
        const auto rankerFor = [&](const Subject& subject) {
            return rankerByDistance(signaturesOf(subject.descriptions.histograms[row.codebook], recipe), recipe.metric,
                                    colors);
        };
        study.addRow(table,
                     {{"row", row.number},
                      {"palette", kindOf(row.codebook)},
                      {"colors", qint64{std::ssize(colors)}},
                      {"metric", recipe.hasUnitLength ? "cosine" : toText(recipe.metric)},
                      {"power_law", recipe.signature.power < 1 ? "yes" : "no"},
                      {"idf", recipe.signature.useIdf ? "yes" : "no"}},
                     rankerFor, row.published);
    }
    return table;
}

Table comparePaletteSizes(const Study& study, std::span<const ColorCodebook> codebooks, std::size_t timedRows)
{
    Table table{
        "table2",
        QObject::tr("Table 2. The size of the palette"),
        QObject::tr("Times are CPU time on one core: for the signature of a reduced picture, and to find the "
                    "100 nearest of %1 signatures at a byte a color. The paper timed Matlab and floats in 2011.")
            .arg(QLocale(QLocale::English).toString(timedRows)),
        {{"colors", QObject::tr("Colors"), 0}}};
    const Subject& timed = study.subjects.front();
    const std::vector<PixelSample> samples = someSamples(timed.benchmark);
    for (const SizeRow& row : publishedSizes) {
        const auto signatures = [&](const Subject& subject) {
            return signaturesOf(subject.descriptions.histograms[row.codebook]);
        };
        study.addRow(table,
                     {{"colors", qint64{std::ssize(codebooks[row.codebook].colors)}},
                      {"signature_ms", timeSignature(codebooks[row.codebook], samples)},
                      {"published_signature_ms", row.signatureTime},
                      {"search_ms", timeSearch(signatures(timed), timedRows)},
                      {"published_search_ms", row.searchTime}},
                     [&](const Subject& subject) { return rankerByDistance(signatures(subject), L1); }, {row.holidays});
    }
    table.columns.insert(table.columns.end(), {{"signature_ms", QObject::tr("ms a signature"), 3},
                                               {"published_signature_ms", QObject::tr("Published"), 0},
                                               {"search_ms", QObject::tr("ms a search"), 1},
                                               {"published_search_ms", QObject::tr("Published"), 0}});
    study.addCharts(table);
    return table;
}

} // namespace tinct::evaluation
