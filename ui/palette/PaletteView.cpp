#include "ui/palette/PaletteView.h"

#include "core/library/Palettes.h"
#include "core/library/indexing/BackgroundIndexer.h"
#include "ui/models/LibrarySession.h"
#include "ui/models/PictureColors.h"
#include "ui/models/Wording.h"
#include "ui/palette/PaletteCard.h"
#include "ui/palette/PaletteCharts.h"
#include "ui/widgets/charts/ColorStrip.h"
#include "ui/widgets/controls/Controls.h"
#include "ui/widgets/controls/SegmentedControl.h"

#include <QMenu>
#include <QPushButton>
#include <QSpinBox>
#include <QToolButton>

#include <bit>

namespace tinct {

struct PaletteView::Findings {
    PaletteUsage usage;
    std::vector<ColorShare> main;
    Palette builtIn;
    std::optional<Palette> learned;
    PaletteChoice choice;
};

namespace {

enum class Order { Hue, Use, Rarity };

} // namespace

PaletteView::PaletteView(LibrarySession& session, QWidget* parent)
    : LibraryView(session, parent)
    , m_builtIn(new PaletteCard(tr("Built-in palette")))
    , m_learned(new PaletteCard(tr("Learned from your photos")))
    , m_order(new SegmentedControl(tr("Order of the swatches"), {tr("By hue"), tr("By use"), tr("By rarity")}))
    , m_swatches(new SwatchChart)
    , m_plane(new LabChart)
    , m_readout(makeElidedLabel({}, TextStyle::Muted))
    , m_legend(makeElidedLabel({}, TextStyle::Small))
    , m_mainTitle(makeElidedLabel({}, TextStyle::Heading))
    , m_mainColors(new ColorStrip(tr("Main colors")))
    , m_jobs(session.messages())
    , m_measuring(session.messages())
    , m_exports(session.messages())
{
    setLayout(column({makeBar(), Grow{column({row({Grow{m_builtIn}, Grow{m_learned}}, metrics::margin), Space{0},
                                              Grow{row({Grow{m_swatches}, Grow{m_plane}}, metrics::margin)},
                                              row({Grow{m_readout}, m_legend}), Space{0}, m_mainTitle, m_mainColors},
                                             metrics::gap, QMargins() + metrics::margin)}},
                     0));
    for (const auto& [card, choice] :
         {std::pair(m_builtIn, PaletteChoice::BuiltIn), {m_learned, PaletteChoice::Learned}}) {
        connect(card, &PaletteCard::colorPicked, this, &PaletteView::colorPicked);
        connect(card, &PaletteCard::useRequested, this, [&session, wanted = choice] {
            session.indexer().perform(
                [&library = session.library(), wanted](const Job& job) { usePalette(library, wanted, job); });
        });
    }
    for (PaletteChart* chart : std::initializer_list<PaletteChart*>{m_swatches, m_plane}) {
        connect(chart, &PaletteChart::pointedAt, this, &PaletteView::pointAt);
        connect(chart, &PaletteChart::colorPicked, this, &PaletteView::colorPicked);
    }
    connect(m_mainColors, &ColorStrip::colorPicked, this, &PaletteView::colorPicked);
    connect(m_order, &SegmentedControl::chosen, this, &PaletteView::present);
}

QWidget* PaletteView::makeBar()
{
    auto* size = new QSpinBox;
    size->setAccessibleName(tr("Number of colors to learn"));
    size->setRange(Palette::smallestSize, Palette::largestSize);
    size->setSingleStep(Palette::smallestSize);
    size->setValue(256);
    size->setSuffix(tr(" colors"));
    m_learn = makeAction(this, Glyph::None, tr("Learn from my photos"), {}, [this, size] {
        session().indexer().perform([&library = session().library(), count = size->value()](const Job& job) {
            learnLibraryPalette(library, count, job);
        });
    });
    return makeViewBar({m_order, Stretch(), size, makeButton(m_learn), makeExportButton()});
}

QWidget* PaletteView::makeExportButton()
{
    auto* menu = new QMenu(this);
    menu->addAction(tr("Export the main colors…"), [this] {
        askToExportColors(this, m_exports, session().messages(), m_mainColors->colors(), scopeName());
    });
    menu->addAction(tr("Export the whole palette…"), [this] {
        if (m_findings) {
            askToExportColors(this, m_exports, session().messages(),
                              paletteColors(m_findings->usage.shares, m_findings->usage.palette), tr("Palette"));
        }
    });
    return makeMenuButton(makeAction(this, Glyph::Export, tr("Export colors"), {}, {}), menu);
}

QString PaletteView::scopeName() const
{
    return session().filter().folder.empty() ? tr("My photos") : fileNameText(session().filter().folder);
}

void PaletteView::refresh()
{
    m_learn->setEnabled(session().overview().status.photos > 0);
    m_jobs.runNext(
        [&library = session().library(), filter = session().filter()](const Job& job) {
            const PaletteUsage usage = paletteUsage(library, filter, job);
            return std::make_shared<const Findings>(Findings{usage, mainColors(usage.shares, usage.palette),
                                                             Palette::builtIn(), learnedPalette(library),
                                                             paletteChoice(library)});
        },
        [this](std::shared_ptr<const Findings> findings) {
            m_findings = std::move(findings);
            present();
            measure();
        });
}

void PaletteView::present()
{
    if (!m_findings) {
        return;
    }
    const auto& [usage, main, builtIn, learned, choice] = *m_findings;
    m_builtIn->setColors(&builtIn, choice == PaletteChoice::BuiltIn);
    m_learned->setColors(learned ? &*learned : nullptr, choice == PaletteChoice::Learned);

    std::vector<PaletteEntry> entries;
    for (const int color : perceptualOrder(usage.palette)) {
        entries.push_back({usage.palette.colors()[color], usage.shares[color], usage.idf[color]});
    }
    if (const Order order{m_order->current()}; order != Order::Hue) {
        std::ranges::stable_sort(entries, std::greater(),
                                 order == Order::Use ? &PaletteEntry::share : &PaletteEntry::idf);
    } else { // Hue runs down the chart, and lightness across it.
        const int columns = SwatchChart::columnsFor(entries.size());
        for (auto line = entries.begin(); line != entries.end();) {
            const auto end = std::ranges::next(line, columns, entries.end());
            std::ranges::sort(std::exchange(line, end), end, {}, [](const PaletteEntry& entry) { return entry.lab.l; });
        }
    }
    m_swatches->setEntries(entries);
    m_plane->setEntries(entries);
    const std::span<const Lab> other =
        !learned ? std::span<const Lab>() : (choice == PaletteChoice::Learned ? builtIn : *learned).colors();
    m_plane->setOther({other.begin(), other.end()});
    m_legend->setText(learned ? tr("Dots grow with use. Rings are the other palette.") : tr("Dots grow with use."));
    m_mainTitle->setText(usage.photos == 0
                             ? tr("Add photos, or clear the filters, to see their main colors")
                             : tr("Main colors of %1").arg(photoCountText(static_cast<std::int64_t>(usage.photos))));
    m_mainColors->setColors(main);
    pointAt(-1);
}

/// It takes a while, so it is done again only for another palette or twice the photos.
void PaletteView::measure()
{
    const std::pair<std::uint64_t, std::int64_t> subject(
        m_findings->learned ? m_findings->learned->fingerprint() : 0,
        std::bit_width(static_cast<std::uint64_t>(session().overview().status.photos)));
    if (std::exchange(m_measured, subject) == subject) {
        return;
    }
    m_learned->setError(0);
    m_measuring.run(
        [&library = session().library(), findings = m_findings](const Job& job) {
            return std::pair(paletteError(library, findings->builtIn, job),
                             findings->learned ? paletteError(library, *findings->learned, job) : 0);
        },
        [this](std::pair<float, float> errors) {
            m_builtIn->setError(errors.first);
            m_learned->setError(errors.second);
        });
}

void PaletteView::pointAt(int entry)
{
    m_swatches->setMarked(entry);
    m_plane->setMarked(entry);
    m_readout->setForegroundRole(entry < 0 ? role::muted : role::text);
    if (entry < 0) {
        m_readout->setText(tr("Point at a color for its use and idf. Click to search for it."));
        return;
    }
    const auto& [lab, share, idf] = m_swatches->entries()[entry];
    m_readout->setText(tr("%1 · L* %2  a* %3  b* %4 · covers %L5% · idf %L6")
                           .arg(colorText(toRgb(lab)))
                           .arg(qRound(lab.l))
                           .arg(qRound(lab.a))
                           .arg(qRound(lab.b))
                           .arg(100 * share, 0, 'f', 2)
                           .arg(idf, 0, 'f', 2));
}

} // namespace tinct
