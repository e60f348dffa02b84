#include "ui/match/MatchView.h"

#include "core/base/Error.h"
#include "ui/match/MatchCanvas.h"
#include "ui/models/LibrarySession.h"
#include "ui/models/PictureColors.h"
#include "ui/models/Wording.h"
#include "ui/widgets/charts/ColorStrip.h"
#include "ui/widgets/charts/HistogramView.h"
#include "ui/widgets/charts/ScoreBreakdown.h"
#include "ui/widgets/controls/Controls.h"

#include <QToolButton>

namespace tinct {

struct MatchView::Findings {
    Explanation explanation;
    ImagePyramid example;
    ImagePyramid result;
    Palette palette;
    PictureColors exampleColors;
    PictureColors resultColors;
};

namespace {

/// The original for a half of the window, or else what the library has of it.
QImage pixelsToShow(Library& library, const Path& path, const std::optional<ContentHash>& hash, const QImage& fallback,
                    const Job& job)
{
    try {
        if (!path.empty()) {
            const PictureFile file = library.readFile(path, {1200, 2400}, job);
            return file.hash == hash ? file.picture.pixels : fallback;
        }
    } catch (const Error&) { // It is offline.
    }
    return fallback;
}

QString evidenceText(const Explanation& explanation, const SearchResult& result)
{
    const std::size_t count = explanation.matches.size();
    QStringList sentences{count == 0 ? MatchView::tr("No details match in the same arrangement.")
                                     : MatchView::tr("%L1 details match in the same arrangement.").arg(count)};
    if (count > MatchCanvas::mostDrawn) {
        sentences.append(MatchView::tr("The %L1 strongest are drawn.").arg(MatchCanvas::mostDrawn));
    }
    if (explanation.isMirrored && count > 0) {
        sentences.append(MatchView::tr("One picture is mirrored."));
    }
    if (!result.via.empty()) {
        sentences.append(MatchView::tr("It was found through %1, which it matches better than the example.")
                             .arg(fileNameText(result.via)));
    }
    return sentences.join(u' ');
}

} // namespace

MatchView::MatchView(LibrarySession& session, QWidget* parent)
    : PhotoPage(parent)
    , m_session(session)
    , m_canvas(new MatchCanvas)
    , m_verdict(makeLabel({}, TextStyle::Title))
    , m_evidence(makeParagraph())
    , m_breakdown(new ScoreBreakdown)
    , m_sharedTitle(makeLabel({}, TextStyle::Heading))
    , m_shared(new ColorStrip(tr("Shared colors"), 20))
    , m_histogram(new HistogramView)
    , m_jobs(session.messages())
{
    setAccessibleName(tr("Match view"));
    QHBoxLayout* tools = row({}, 2);
    QList<QAction*> layers;
    for (const auto& [name, key] :
         {std::pair(tr("Ellipses"), Qt::Key_E), {tr("Lines"), Qt::Key_L}, {tr("Outline"), Qt::Key_O}}) {
        layers.append(makeAction(this, Glyph::None, name, key, {}));
        layers.back()->setCheckable(true);
        layers.back()->setChecked(true);
        tools->addWidget(makeToolButton(layers.back(), Qt::ToolButtonTextOnly));
    }
    for (QAction* layer : layers) {
        connect(layer, &QAction::toggled, this, [this, layers] {
            m_canvas->setLayers({layers[0]->isChecked(), layers[1]->isChecked(), layers[2]->isChecked()});
        });
    }
    connect(m_shared, &ColorStrip::colorPicked, this, &PhotoPage::colorPicked);
    connect(m_histogram, &HistogramView::colorPicked, this, &PhotoPage::colorPicked);

    QWidget* findings = makePanel(
        row({Grow{column({m_verdict, m_evidence, Stretch()})},
             Grow{column({makeLabel(tr("What added to the score"), TextStyle::Heading), m_breakdown, Stretch()})},
             Grow{column({m_sharedTitle, m_shared, m_histogram})}},
            2 * metrics::margin, {metrics::margin, metrics::margin, metrics::margin, metrics::gap}),
        role::chrome);
    setUp(tools, column({Grow{row({m_canvas}, 0, QMargins() + metrics::margin)}, makeDivider(), findings}, 0));
}

void MatchView::setMatch(const Match& match)
{
    setTitle(fileNameText(match.result.photo.path));
    m_jobs.run(
        [&library = m_session.library(), match](const Job& job) {
            const auto& [example, result, options] = match;
            const QImage found = exampleFromPhoto(library, result.photo, job).pixels; // Read as the example was.
            const Palette palette = paletteInUse(library);
            return Findings{explainMatch(library, example, result, options, job),
                            ImagePyramid(pixelsToShow(library, example.path, example.hash, example.whole, job)),
                            ImagePyramid(pixelsToShow(library, result.photo.path, result.photo.hash, found, job)),
                            palette,
                            {example.pixels, palette},
                            {found, palette}};
        },
        [this, match](Findings findings) { present(match, std::move(findings)); });
}

void MatchView::present(const Match& match, Findings findings)
{
    m_verdict->setText(match.verdict());
    m_evidence->setText(evidenceText(findings.explanation, match.result));
    m_breakdown->setExplanation(findings.explanation);

    const ColorHistogram& ours = findings.resultColors.raw;
    const ColorHistogram& theirs = findings.exampleColors.raw;
    std::vector<ColorShare> shared;
    float total = 0;
    for (const int color : perceptualOrder(findings.palette)) {
        if (const float share = std::min(ours[color], theirs[color]); share > 0) {
            shared.push_back({toRgb(findings.palette.colors()[color]), share});
            total += share;
        }
    }
    m_sharedTitle->setText(tr("Shared colors cover %1").arg(percentText(total)));
    m_shared->setColors(std::move(shared));
    m_histogram->setHistograms(findings.palette, ours, theirs);

    m_canvas->example().setPicture(std::move(findings.example), match.example.size);
    m_canvas->example().setRegion(match.example.region);
    m_canvas->result().setPicture(std::move(findings.result), match.result.photo.info.size);
    m_canvas->result().setFraming({});
    m_canvas->example().setFraming({});
    m_canvas->setExplanation(std::move(findings.explanation), match.example.size, match.result.photo.info.size);
}

} // namespace tinct
