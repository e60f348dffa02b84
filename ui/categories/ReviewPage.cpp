#include "ui/categories/ReviewPage.h"

#include "core/imaging/Pixels.h"
#include "core/recognition/Evaluation.h"
#include "ui/categories/PictureList.h"
#include "ui/models/LibrarySession.h"
#include "ui/models/Wording.h"
#include "ui/widgets/controls/Controls.h"
#include "ui/widgets/grid/PhotoGrid.h"

#include <QAction>
#include <QPushButton>
#include <QToolButton>

#include <cmath>

namespace tinct {
namespace {

constexpr int outsideSide = 112;

bool isLikely(const categories::Entry& entry)
{
    return entry.score >= likelyScore;
}

/// Rounded down, so that no unlikely photo shows 0.50.
QString scoreText(const categories::Entry& entry)
{
    return QString::number(std::floor(100 * entry.score) / 100, 'f', 2);
}

} // namespace

ReviewPage::ReviewPage(LibrarySession& session, CategoryEditor& editor, QWidget* parent)
    : QWidget(parent)
    , m_session(session)
    , m_editor(editor)
    , m_grid(new PhotoGrid(session))
    , m_outside(new PictureList(tr("Examples from outside the library"), outsideSide))
    , m_outsidePanel(makePanel(
          column({row({makeLabel(tr("From outside the library"), TextStyle::Heading)}, 0, QMargins() + metrics::margin),
                  m_outside},
                 0)))
    , m_hint(makeElidedLabel({}, TextStyle::Muted))
    , m_jobs(session.messages())
{
    m_outside->setSelectionMode(QAbstractItemView::ExtendedSelection);
    makeActions();
    QLayout* buttons = row({makeButton(m_accept, Emphasis::Primary), makeButton(m_reject), makeButton(m_remove),
                            Space(), Grow{m_hint}, makeToolButton(m_undo)},
                           metrics::gap, {metrics::margin, metrics::gap, metrics::margin, metrics::gap});
    QVBoxLayout* layout = column({m_grid, m_outsidePanel, makeDivider(), buttons}, 0);
    layout->setStretchFactor(m_grid, 2);
    layout->setStretchFactor(m_outsidePanel, 1);
    setLayout(layout);
    m_outsidePanel->hide();

    // Only one of the two lists has a selection, so that no action reaches photos that are out of sight.
    connect(m_grid, &PhotoGrid::selectionEdited, this, [this] {
        if (m_grid->leadingRow() >= 0) {
            m_outside->clearSelection();
        }
        updateActions();
    });
    connect(m_outside, &PictureList::itemSelectionChanged, this, [this] {
        if (!m_outside->selectedRows().empty()) {
            m_grid->clearSelection();
        }
        updateActions();
    });
    updateActions();
}

void ReviewPage::makeActions()
{
    m_accept = makeAction(this, Glyph::Check, tr("Accept"), Qt::Key_A, [this] { decide(Decision::Member); });
    m_reject = makeAction(this, Glyph::Close, tr("Reject"), Qt::Key_X, [this] { decide(Decision::Rejected); });
    m_remove = makeAction(this, Glyph::None, tr("Remove"), Qt::Key_U, [this] { decide(Decision::Undecided); });
    m_attention = makeAction(this, Glyph::None, tr("Show attention map"), {},
                             [this] { emit attentionRequested(selection().front()); });
    m_undo = makeAction(this, Glyph::Undo, tr("Undo"), QKeySequence::Undo, [this] {
        m_editor.undo();
        updateActions();
    });
    m_grid->addActions({m_accept, m_reject, m_remove, m_attention});
    m_outside->addActions({m_accept, m_reject, m_remove, m_attention});
}

EmptyState& ReviewPage::emptyState() const
{
    return m_grid->emptyState();
}

void ReviewPage::showPhotos(CategoryId category, Decision shown)
{
    if (std::exchange(m_category, category) != category || m_shown != shown) {
        m_shown = shown;
        m_jobs.cancel();
        setListing({});
        m_grid->startOver();
    }
    PhotoFilter filter = m_session.filter();
    filter.category.clear(); // It would hide every suggestion.
    const auto read = [&library = m_session.library(), category, shown, filter](const Job& job) {
        Listing listing;
        const ContentSet passing = library.contentsPassing(filter, *library.snapshot(job));
        for (categories::Entry& entry : categories::entries(library, category, shown)) {
            job.throwIfCancelled();
            if (!entry.photo) {
                listing.outsideThumbnails.push_back(
                    shrunk(categories::thumbnail(library, entry.hash), 2 * outsideSide));
                listing.outside.push_back(std::move(entry));
            } else if (passing.contains(entry.photo->content)) {
                listing.inside.push_back(std::move(entry));
            }
        }
        return listing;
    };
    m_jobs.runNext(read, [this](Listing listing) { setListing(std::move(listing)); });
}

void ReviewPage::setListing(Listing listing)
{
    const bool isOutsideSame =
        std::ranges::equal(listing.outside, m_listing.outside, {}, &categories::Entry::hash, &categories::Entry::hash);
    m_listing = std::move(listing);
    if (!isOutsideSame) {
        m_outside->clear();
        for (std::size_t index = 0; index < m_listing.outside.size(); ++index) {
            const Path& path = m_listing.outside[index].path;
            m_outside->add(m_listing.outsideThumbnails[index], fileNameText(path), toText(path));
        }
    }
    m_outsidePanel->setVisible(!m_listing.outside.empty());
    m_grid->setVisible(!m_listing.inside.empty() || m_listing.outside.empty());
    fillGrid();
}

void ReviewPage::fillGrid()
{
    const bool isSuggesting = m_shown == Decision::Undecided;
    std::vector<PhotoEntry> photos;
    for (const categories::Entry& entry : m_listing.inside) {
        photos.push_back({*entry.photo, isSuggesting ? scoreText(entry) : QString()});
    }
    std::vector<PhotoSection> sections;
    if (isSuggesting) {
        const auto likely = static_cast<int>(std::ranges::count_if(m_listing.inside, isLikely));
        if (likely > 0) {
            sections.push_back({0, tr("Likely"), photoCountText(likely)});
        }
        if (likely < std::ssize(photos)) {
            sections.push_back({likely, tr("Probably not"), tr("the nearest of the rest")});
        }
    }
    m_grid->photos().setEntries(std::move(photos), std::move(sections));
    updateActions();
}

void ReviewPage::decide(Decision decision)
{
    std::vector<ContentHash> hashes;
    for (const categories::Entry& entry : selection()) {
        hashes.push_back(entry.hash);
    }
    m_jobs.cancel(); // What it is reading is from before this decision.
    m_editor.decide(m_category, std::move(hashes), m_shown, decision);

    // The photos go at once and the next is selected, so that reviewing is one key a photo.
    if (const std::vector<int> rows = m_grid->selectedRows(); !rows.empty()) {
        const categories::Entry* first = m_listing.inside.data();
        std::erase_if(m_listing.inside,
                      [&](const categories::Entry& entry) { return std::ranges::binary_search(rows, &entry - first); });
        fillGrid();
        if (!m_listing.inside.empty()) {
            m_grid->selectRow(std::min(rows.front(), static_cast<int>(m_listing.inside.size()) - 1));
        }
    }
    m_outside->clearSelection();
    updateActions();
    emit decided(m_shown == Decision::Undecided && std::ranges::any_of(m_listing.inside, isLikely));
}

void ReviewPage::updateActions()
{
    const bool hasSelection = m_grid->leadingRow() >= 0 || m_outside->selectionModel()->hasSelection();
    for (const auto& [action, decision] :
         {std::pair{m_accept, Decision::Member}, {m_reject, Decision::Rejected}, {m_remove, Decision::Undecided}}) {
        action->setVisible(decision != m_shown);
        action->setEnabled(hasSelection);
    }
    m_attention->setEnabled(hasSelection);
    m_undo->setEnabled(m_editor.canUndo());
    m_hint->setText(m_shown == Decision::Undecided ? tr("A accepts and X rejects. Both teach the next round.")
                    : m_shown == Decision::Member  ? tr("Drop photos or folders here to add them.")
                                                   : tr("These are never suggested again."));
}

std::vector<categories::Entry> ReviewPage::selection() const
{
    std::vector<categories::Entry> entries;
    const auto take = [&](const std::vector<int>& rows, const std::vector<categories::Entry>& listed) {
        for (const int row : rows) {
            entries.push_back(listed[row]);
        }
    };
    take(m_grid->selectedRows(), m_listing.inside);
    take(m_outside->selectedRows(), m_listing.outside);
    return entries;
}

} // namespace tinct
