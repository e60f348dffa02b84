#include "ui/search/SearchView.h"

#include "ui/models/LibrarySession.h"
#include "ui/models/Wording.h"
#include "ui/search/ColorsEditor.h"
#include "ui/search/ExampleEditor.h"
#include "ui/search/SearchSettings.h"
#include "ui/search/SketchEditor.h"
#include "ui/widgets/controls/Controls.h"
#include "ui/widgets/controls/Dialogs.h"
#include "ui/widgets/controls/EmptyState.h"
#include "ui/widgets/controls/SegmentedControl.h"
#include "ui/widgets/grid/PhotoGrid.h"

#include <QEvent>
#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>
#include <QToolButton>

namespace tinct {
namespace {

constexpr int editorHeight = 164;

std::vector<SearchResult> grouped(std::vector<SearchResult> results)
{
    std::ranges::stable_sort(results, {}, &SearchResult::relation);
    return results;
}

std::vector<PhotoSection> sectionsOf(const std::vector<SearchResult>& results, bool isByExample, bool isPreliminary)
{
    std::vector<PhotoSection> sections;
    for (auto first = results.begin(); first != results.end();) {
        const auto end = std::ranges::upper_bound(results, first->relation, {}, &SearchResult::relation);
        const bool isByColorAlone = isPreliminary && first->relation == Relation::Similar;
        sections.push_back(
            {static_cast<int>(first - results.begin()),
             isByExample ? displayName(first->relation) : SearchView::tr("Best matches"),
             isByColorAlone ? SearchView::tr("by color so far") : QStringLiteral("%L1").arg(end - first)});
        first = end;
    }
    return sections;
}

} // namespace

SearchView::SearchView(LibrarySession& session, QAction* openPicture, QAction* paste, QWidget* parent)
    : LibraryView(session, parent)
    , m_search(new SearchController(session, this))
    , m_waysToStart{openPicture, paste}
    , m_back(makeAction(this, Glyph::Back, tr("Previous search"), Qt::ALT | Qt::Key_Left, [this] { m_search->go(-1); }))
    , m_forward(
          makeAction(this, Glyph::Forward, tr("Next search"), Qt::ALT | Qt::Key_Right, [this] { m_search->go(1); }))
    , m_kinds(new SegmentedControl(tr("Search by"), {tr("Picture"), tr("Colors"), tr("Sketch")}))
    , m_busy(makeElidedLabel({}, TextStyle::Muted))
    , m_splitter(new QSplitter(Qt::Vertical))
    , m_editors(new QStackedWidget)
    , m_sketch(new SketchEditor(*m_search, session.messages()))
    , m_grid(new PhotoGrid(session))
{
    m_save = makeAction(this, Glyph::Bookmark, tr("Save this search…"), QKeySequence::Save, [this] {
        askForText(this, tr("Save search"), tr("Name"), titleOf(m_search->query()),
                   [this](const QString& name) { m_search->save(name); });
    });
    using enum SearchController::Feedback;
    m_more = makeAction(m_grid, Glyph::More, tr("More like this"), Qt::Key_Plus,
                        [this] { m_search->addFeedback(m_grid->selectedFiles(), More); });
    m_less = makeAction(m_grid, Glyph::Less, tr("Less like this"), Qt::Key_Minus,
                        [this] { m_search->addFeedback(m_grid->selectedFiles(), Less); });
    m_more->setShortcuts({Qt::Key_Plus, Qt::Key_Equal});

    QToolButton* settings = makeMenuButton(makeAction(this, Glyph::Settings, tr("Advanced settings"), {}, {}),
                                           makeSearchSettingsMenu(*m_search, this));

    m_editors->addWidget(new ExampleEditor(*m_search));
    m_editors->addWidget(new ColorsEditor(*m_search, session.messages()));
    m_editors->addWidget(m_sketch);
    m_editors->setContentsMargins(metrics::margin, 12, metrics::margin, 12);
    m_editors->setMinimumHeight(editorHeight);
    m_grid->setAccessibleName(tr("Results"));
    m_splitter->setObjectName("search");
    m_splitter->setChildrenCollapsible(false);
    m_splitter->addWidget(m_editors);
    m_splitter->addWidget(m_grid);
    m_splitter->setStretchFactor(1, 1);
    m_splitter->setSizes({editorHeight, 2 * editorHeight});

    // Below the grid, so that its coming moves nothing.
    m_offer = makePanel(row({Stretch(), makeLabel(tr("Newer results are ready.")),
                             makeButton(
                                 tr("Show them"), [this] { presentWaiting(); }, Emphasis::Primary),
                             Stretch()},
                            12, QMargins() + 6),
                        role::raised);
    setLayout(column(
        {makeViewBar({row({makeToolButton(m_back), makeToolButton(m_forward)}, 0), m_kinds, Grow{m_busy},
                      row({makeToolButton(m_more, Qt::ToolButtonTextBesideIcon),
                           makeToolButton(m_less, Qt::ToolButtonTextBesideIcon), makeToolButton(m_save), settings},
                          2)}),
         Grow{m_splitter}, m_offer},
        0));

    connect(m_kinds, &SegmentedControl::chosen, this, [this](int kind) { chooseKind(SearchKind{kind}); });
    connect(m_search, &SearchController::queryChanged, this, &SearchView::followQuery);
    connect(m_search, &SearchController::found, this, &SearchView::receive);
    connect(m_search, &SearchController::busyChanged, this, &SearchView::updateState);
    const auto noticeSelection = [this] {
        m_hasUserSelected = m_grid->leadingRow() >= 0;
        updateState();
    };
    connect(m_grid, &PhotoGrid::selectionEdited, this, noticeSelection);
    connect(m_grid, &PhotoGrid::pressed, this, noticeSelection);
    m_grid->installEventFilter(this);
    followQuery();
}

std::optional<Match> SearchView::matchAt(int row) const
{
    if (m_shownQuery.like.empty() || row < 0 || row >= std::ssize(m_results)) {
        return std::nullopt;
    }
    return Match{m_shownQuery.like.front(), m_results[row], m_shownQuery.match};
}

void SearchView::useColor(QRgb color)
{
    if (isVisible() && SearchKind{m_kinds->current()} == SearchKind::Sketch) {
        m_sketch->setColor(color);
    } else {
        m_search->addColor({toRgb(color)});
    }
}

void SearchView::refresh()
{
    m_search->refresh();
    updateState();
}

bool SearchView::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == m_grid && event->type() == QEvent::Leave && m_waiting && !m_hasUserSelected) {
        present(*std::exchange(m_waiting, std::nullopt));
    }
    return LibraryView::eventFilter(watched, event);
}

void SearchView::followQuery()
{
    if (const Query& query = m_search->query(); !isBlank(query)) {
        m_kinds->setCurrent(static_cast<int>(kindOf(query)));
    }
    m_lastOfKind.at(m_kinds->current()) = m_search->query();
    m_waiting.reset();
    m_back->setEnabled(m_search->canGo(-1));
    m_forward->setEnabled(m_search->canGo(1));
    m_save->setEnabled(!isBlank(m_search->query()));
    m_editors->setCurrentIndex(m_kinds->current());
    m_editors->setVisible(SearchKind{m_kinds->current()} != SearchKind::Picture || !isBlank(m_search->query()));
    updateState();
}

void SearchView::chooseKind(SearchKind kind)
{
    if (isBlank(m_search->query()) || kind != kindOf(m_search->query())) {
        m_search->start(m_lastOfKind.at(static_cast<std::size_t>(kind)).value_or(m_search->blankQuery()));
    }
}

void SearchView::receive(const std::vector<SearchResult>& results, SearchController::Stage stage)
{
    using enum SearchController::Stage;
    std::vector<SearchResult> arranged = grouped(results);
    const auto place = [](const SearchResult& result) { return std::pair(result.photo.id, result.relation); };
    // Expanded results come late enough for the user to be aiming at a photo already.
    const bool isInUse = m_hasUserSelected || (stage == Expanded && m_grid->underMouse());
    if (stage == Preliminary || stage == First) {
        m_waiting.reset();
        m_grid->startOver();
    } else if (isInUse && !std::ranges::equal(arranged, m_results, {}, place, place)) {
        m_waiting = {std::move(arranged), stage};
        updateState();
        return;
    }
    present({std::move(arranged), stage});
}

void SearchView::present(Answer answer)
{
    const bool isPreliminary = answer.stage == SearchController::Stage::Preliminary;
    m_waiting.reset();
    m_results = std::move(answer.results);
    m_shownQuery = m_search->query();
    m_shownQuery.match = m_search->matchAt(answer.stage);
    std::vector<PhotoEntry> entries;
    for (const SearchResult& result : m_results) {
        const QString score = percentText(result.score);
        entries.push_back({result.photo, result.via.empty() ? score : tr("%1 · indirect").arg(score)});
    }
    const bool hasUserSelected = m_hasUserSelected;
    m_grid->photos().setEntries(std::move(entries), sectionsOf(m_results, !m_shownQuery.like.empty(), isPreliminary));
    if (!hasUserSelected) {
        selectBest();
    }
    updateState();
}

/// So that its colors and reasons are on show at once. The example's own file would tell nothing.
void SearchView::selectBest()
{
    const auto best = std::ranges::find_if(m_results, [this](const SearchResult& result) {
        return std::ranges::count(m_shownQuery.like, result.photo.path, &Example::path) == 0;
    });
    m_grid->setAutoScroll(false);

    m_grid->selectionModel()->setCurrentIndex(m_grid->photos().index(static_cast<int>(best - m_results.begin())),
                                              QItemSelectionModel::ClearAndSelect);
    m_grid->setAutoScroll(true);
    m_hasUserSelected = false;
}

void SearchView::presentWaiting()
{
    if (m_waiting) {
        present(std::move(*m_waiting));
        m_grid->scrollTo(m_grid->currentIndex());
    }
}

void SearchView::updateState()
{
    const bool hasSelection = m_grid->leadingRow() >= 0;
    m_more->setEnabled(hasSelection);
    m_less->setEnabled(hasSelection && !m_search->query().like.empty());
    m_busy->setText(m_search->isBusy() ? tr("Searching…") : QString());
    m_offer->setVisible(m_waiting.has_value());

    EmptyState& empty = m_grid->emptyState();
    if (m_search->isBusy()) {
        empty.setContent(Glyph::None, {}, {});
    } else if (!isBlank(m_search->query())) {
        empty.setContent(Glyph::Search, tr("Nothing to compare with"),
                         session().filter() == PhotoFilter()
                             ? tr("Add a folder of photos. They can be found as soon as they appear.")
                             : tr("No photo passes the filters. Clear them, or choose another folder."));
    } else if (SearchKind{m_kinds->current()} == SearchKind::Picture) {
        empty.setContent(Glyph::Photo, tr("Drop a picture here"),
                         tr("Tinct finds its copies, other shots of the same scene, and photos of like colors. You can "
                            "also select any photo and press F."),
                         m_waysToStart);
    } else if (SearchKind{m_kinds->current()} == SearchKind::Colors) {
        empty.setContent(Glyph::Drop, tr("Choose a color"),
                         tr("Take one from above, or click any swatch or pixel in a photo's details."));
    } else {
        empty.setContent(Glyph::Brush, tr("Paint what you remember"),
                         tr("Rough blobs of color are enough. What you leave blank may be anything."));
    }
}

} // namespace tinct
