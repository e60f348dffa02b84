#include "ui/inspect/DetailsPanel.h"

#include "core/library/searching/Explanation.h"
#include "ui/models/LibrarySession.h"
#include "ui/models/PictureColors.h"
#include "ui/models/Wording.h"
#include "ui/widgets/charts/ColorStrip.h"
#include "ui/widgets/charts/HistogramView.h"
#include "ui/widgets/charts/ScoreBreakdown.h"
#include "ui/widgets/controls/Controls.h"
#include "ui/widgets/controls/EmptyState.h"
#include "ui/widgets/controls/SegmentedControl.h"
#include "ui/widgets/pictures/ImageView.h"

#include <QToolButton>

namespace tinct {

struct DetailsPanel::Findings {
    struct Comparison {
        QString verdict;
        PictureColors exampleColors;
        Explanation explanation;
    };

    Photo photo;
    QImage pixels;
    Palette palette;
    PictureColors colors;
    std::optional<Comparison> comparison;
};

namespace {

QString factsOf(const Photo& photo)
{
    const QString date = dateTimeText(photo.taken);
    QStringList lines{
        photo.info.captured.isValid() ? date : DetailsPanel::tr("Modified %1").arg(date), photo.info.camera,
        QStringLiteral("%1 · %2 · %3").arg(dimensionsText(photo.info.size), photo.info.format, bytesText(photo.bytes))};
    lines.removeAll(QString());
    return lines.join(u'\n');
}

} // namespace

DetailsPanel::DetailsPanel(LibrarySession& session, QAction* findSimilar, QAction* explain, QWidget* parent)
    : QScrollArea(parent)
    , m_session(session)
    , m_emptyState(new EmptyState)
    , m_preview(new ImageView)
    , m_name(makeElidedLabel({}, TextStyle::Heading))
    , m_facts(makeParagraph({}, TextStyle::Small))
    , m_folder(makeElidedLabel({}, TextStyle::Small))
    , m_warning(makeParagraph({}, TextStyle::Small))
    , m_mainColors(new ColorStrip(tr("Main colors")))
    , m_weighting(new SegmentedControl(tr("Histogram weighting")))
    , m_histogram(new HistogramView)
    , m_redraw(makeAction(this, Glyph::Drop, tr("Redraw in palette colors"), Qt::Key_R, [this] { showPreview(-1); }))
    , m_verdict(makeElidedLabel({}, TextStyle::Heading))
    , m_breakdown(new ScoreBreakdown)
    , m_jobs(session.messages())
    , m_exports(session.messages())
{
    setAccessibleName(tr("Details"));
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(260);
    setFocusPolicy(Qt::NoFocus);

    m_preview->setAccessibleName(tr("Preview"));
    m_preview->setToolTip(tr("Click a color to search for it"));
    m_preview->setZoomable(false);
    m_preview->setTool(ImageView::Tool::Pipette);
    m_preview->setFixedHeight(160);
    m_warning->setForegroundRole(role::warning);
    m_redraw->setCheckable(true);
    m_weighting->addChoice(tr("Raw"))->setToolTip(tr("How much of the photo each color covers"));
    m_weighting->addChoice(tr("Weighted"))
        ->setToolTip(tr("As search sees it: rare colors and small patches count more"));
    QAction* exportColors = makeAction(this, Glyph::Export, tr("Export these colors…"), {}, [this] {
        askToExportColors(this, m_exports, m_session.messages(), m_mainColors->colors(),
                          toText(m_findings->photo.path.stem()));
    });

    m_why =
        makePanel(column({Space{2}, makeDivider(),
                          row({Grow{m_verdict}, makeToolButton(explain, Qt::ToolButtonTextBesideIcon)}), m_breakdown},
                         6));
    setWidget(
        makePanel(column({m_preview, row({Grow{m_name}, makeToolButton(findSimilar, Qt::ToolButtonTextBesideIcon)}),
                          column({m_facts, m_folder, m_warning}, 0), Space{4}, makeDivider(), Space{2},
                          row({Grow{makeLabel(tr("Colors"), TextStyle::Heading)}, m_weighting, makeToolButton(m_redraw),
                               makeToolButton(exportColors)},
                              2),
                          m_mainColors, m_histogram, m_why, Stretch()},
                         6, {metrics::margin, 12, metrics::margin, metrics::gap})));
    m_emptyState->setBackgroundRole(role::chrome);
    m_emptyState->setContent(Glyph::Photo, {}, tr("Select a photo to see its colors and details."));
    m_emptyState->cover(viewport());
    clear();

    connect(m_preview, &ImageView::colorPicked, this, &DetailsPanel::colorPicked);
    connect(m_mainColors, &ColorStrip::colorPicked, this, &DetailsPanel::colorPicked);
    connect(m_histogram, &HistogramView::colorPicked, this, &DetailsPanel::colorPicked);
    connect(m_histogram, &HistogramView::colorPointedAt, this, &DetailsPanel::showPreview);
    connect(m_weighting, &SegmentedControl::chosen, this, &DetailsPanel::showHistogram);
}

DetailsPanel::~DetailsPanel() = default;

void DetailsPanel::setPhoto(const Photo& photo, const Match* match)
{
    m_jobs.run(
        [&library = m_session.library(), photo, match = match ? std::optional(*match) : std::nullopt](const Job& job) {
            const QImage pixels = library.thumbnail(photo.content);
            const Palette palette = paletteInUse(library);
            Findings findings{photo, pixels, palette, {pixels, palette}};
            if (match) {
                findings.comparison =
                    Findings::Comparison{match->verdict(),
                                         {match->example.pixels, palette},
                                         explainMatch(library, match->example, match->result, match->options, job)};
            }
            return std::make_shared<const Findings>(std::move(findings));
        },
        [this](std::shared_ptr<const Findings> findings) {
            m_findings = std::move(findings);
            present();
        });
}

void DetailsPanel::clear()
{
    m_jobs.cancel();
    m_findings.reset();
    widget()->hide();
    m_emptyState->show();
}

void DetailsPanel::present()
{
    const Photo& photo = m_findings->photo;
    m_name->setText(fileNameText(photo.path));
    m_facts->setText(factsOf(photo));
    m_folder->setText(toText(photo.path.parent_path()));
    m_folder->setToolTip(plainToolTip(toText(photo.path)));
    m_warning->setText(photo.online ? photo.info.warning : tr("Offline: its disk or folder is not there now."));
    m_warning->setVisible(!m_warning->text().isEmpty());
    m_mainColors->setColors(m_findings->colors.main);
    m_why->setVisible(m_findings->comparison.has_value());
    if (m_findings->comparison) {
        m_verdict->setText(m_findings->comparison->verdict);
        m_breakdown->setExplanation(m_findings->comparison->explanation);
    }
    showPreview(-1);
    showHistogram();
    m_emptyState->hide();
    widget()->show();
}

void DetailsPanel::showPreview(int litColor)
{
    if (m_findings) {
        const QImage& own = m_findings->pixels;
        const Palette& palette = m_findings->palette;
        m_preview->setPicture(ImagePyramid(litColor >= 0           ? withColorLit(own, palette, litColor)
                                           : m_redraw->isChecked() ? redrawn(own, palette)
                                                                   : own));
    }
}

void DetailsPanel::showHistogram()
{
    const auto kind = m_weighting->current() == 0 ? &PictureColors::raw : &PictureColors::weighted;
    m_histogram->setHistograms(m_findings->palette, m_findings->colors.*kind,
                               m_findings->comparison ? m_findings->comparison->exampleColors.*kind : ColorHistogram());
}

} // namespace tinct
