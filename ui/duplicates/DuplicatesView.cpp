#include "ui/duplicates/DuplicatesView.h"

#include "core/library/cleanup/Policy.h"
#include "ui/duplicates/ComparisonView.h"
#include "ui/duplicates/DifferenceTable.h"
#include "ui/duplicates/ReviewList.h"
#include "ui/duplicates/RuleMenu.h"
#include "ui/models/LibrarySession.h"
#include "ui/models/Wording.h"
#include "ui/widgets/controls/Controls.h"
#include "ui/widgets/controls/Dialogs.h"
#include "ui/widgets/controls/EmptyState.h"
#include "ui/widgets/controls/SegmentedControl.h"
#include "ui/widgets/pictures/ImageView.h"

#include <QMenu>
#include <QPushButton>
#include <QStackedLayout>
#include <QToolButton>

#include <algorithm>

namespace tinct {
namespace {

constexpr int listWidth = 360;
constexpr double zoomStep = 1.6;
constexpr double panStep = 0.25;

} // namespace

DuplicatesView::DuplicatesView(LibrarySession& session, QWidget* parent)
    : LibraryView(session, parent)
    , m_review(session)
    , m_list(new ReviewList(m_review.model(), session.thumbnails()))
    , m_comparison(new ComparisonView(session))
    , m_differences(new DifferenceTable(session))
    , m_rules(new RuleMenu(session, m_review, this))
    , m_empty(new EmptyState)
    , m_summary(makeElidedLabel({}, TextStyle::Muted))
    , m_progress(makeElidedLabel({}, TextStyle::Muted))
{
    m_list->setFixedWidth(listWidth);
    QWidget* content = makePanel(row(
        {m_list, makeDivider(Qt::Vertical), Grow{column({makeGroupBar(), Grow{m_comparison}, m_differences}, 0)}}, 0));
    auto* layers = new QStackedLayout; // The list stays under the empty state, so that it never loses the focus.
    setLayout(column({makeTopBar(), Grow{layers}}, 0));
    layers->setStackingMode(QStackedLayout::StackAll);
    layers->addWidget(m_empty);
    layers->addWidget(content);
    m_empty->raise();
    setFocusProxy(m_list);
    for (QPushButton* button : findChildren<QPushButton*>()) {
        button->setFocusPolicy(Qt::TabFocus); // After a click, Space and the arrows still go to the list.
    }

    connect(m_list, &ReviewList::currentFileChanged, this, &DuplicatesView::showCurrent);
    connect(&m_review.model(), &ReviewModel::dataChanged, this, &DuplicatesView::showState);
    connect(&m_review, &ReviewSession::changed, this, &DuplicatesView::showState);
    connect(&session, &LibrarySession::polled, this, &DuplicatesView::showProgress);
    showState();
}

void DuplicatesView::refresh()
{
    m_review.refresh();
}

QAction* DuplicatesView::addCommand(const QString& text, const QKeySequence& key, std::function<void()> triggered)
{
    return makeAction(this, Glyph::None, text, key, std::move(triggered));
}

QWidget* DuplicatesView::makeTopBar()
{
    auto* kinds = new SegmentedControl(tr("What to review"), {tr("Duplicates"), tr("Similar shots")});
    kinds->setCurrent(0);
    connect(kinds, &SegmentedControl::chosen, this, [this](int kind) { m_review.setShowsSimilarShots(kind == 1); });
    QAction* switchKind = addCommand(tr("Duplicates or similar shots"), Qt::Key_S, [this, kinds] {
        m_review.setShowsSimilarShots(!m_review.showsSimilarShots());
        kinds->setCurrent(m_review.showsSimilarShots() ? 1 : 0);
    });
    kinds->setToolTip(switchKind->toolTip());

    m_stop = addCommand({}, {}, [this] {
        m_review.isCheckingCopies() ? m_review.stopCheckingCopies() : m_review.setStopped(!m_review.isStopped());
    });
    m_markSmaller = addCommand(tr("Mark smaller copies"), Qt::Key_M, [this] { m_review.markSmallerCopies(); });
    m_undo = addCommand(tr("Undo"), QKeySequence::Undo, [this] { m_review.undo(); });
    m_undo->setIcon(icon(Glyph::Undo));
    m_trash = addCommand(tr("Move the marked files to the trash"), QKeySequence::Delete, [this] { askToTrash(); });
    return makeViewBar({kinds, Space(), m_summary, m_progress, makeButton(m_stop), Stretch(), makeButton(m_undo),
                        makeButton(m_markSmaller), makeButton(m_trash, Emphasis::Primary), makeMoreButton()});
}

QWidget* DuplicatesView::makeGroupBar()
{
    m_keep = addCommand(tr("Keep this one"), Qt::Key_K, [this] { m_review.model().setKeeper(m_list->currentIndex()); });
    m_dismissGroup = addCommand(tr("Not duplicates"), Qt::Key_X, [this] { m_review.dismissGroup(*currentRow()); });
    m_dismissPhoto = addCommand(tr("Take this one out of the group"), Qt::SHIFT | Qt::Key_X,
                                [this] { m_review.dismissPhoto(*currentRow()); });
    QAction* difference = addCommand(tr("Difference"), Qt::Key_D, {});
    difference->setIcon(icon(Glyph::Compare));
    difference->setCheckable(true);
    connect(difference, &QAction::toggled, m_comparison, &ComparisonView::setShowsDifference);

    QToolButton* rules = makeMenuButton(makeAction(this, Glyph::Folder, m_rules->title(), {}, {}), m_rules);
    rules->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    return makeViewBar({makeButton(m_keep), makeButton(m_dismissGroup), rules,
                        Grow{makeElidedLabel(tr("Space marks · ← → groups"), TextStyle::Small)},
                        makeToolButton(difference, Qt::ToolButtonTextBesideIcon)});
}

QWidget* DuplicatesView::makeMoreButton()
{
    auto* menu = new QMenu(this);
    menu->addActions({m_keep, m_dismissPhoto, m_dismissGroup});
    menu->addMenu(m_rules);
    menu->addSeparator();
    menu->addAction(addCommand(tr("Mark just the identical files"), Qt::Key_A, [this] { m_review.resetMarks(true); }));
    menu->addAction(m_markSmaller);
    menu->addAction(addCommand(tr("Unmark all"), Qt::Key_U, [this] { m_review.resetMarks(false); }));
    menu->addAction(tr("Show dismissed groups again…"), this, [this] {
        askToConfirm(this, tr("Show dismissed groups again?"),
                     tr("Tinct will forget which photos you said do not belong together."), tr("Show again"),
                     [this] { m_review.forgetDismissals(); });
    });
    menu->addSeparator();
    addZoomCommands(*menu);
    m_list->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_list, &QWidget::customContextMenuRequested, menu,
            [this, menu](QPoint place) { menu->popup(m_list->viewport()->mapToGlobal(place)); });
    return makeMenuButton(makeAction(this, Glyph::Menu, tr("More"), {}, {}), menu);
}

void DuplicatesView::addZoomCommands(QMenu& menu)
{
    ImageView& view = m_comparison->leader();
    QAction* zoomIn = addCommand(tr("Zoom in"), Qt::Key_Plus, [&view] { view.zoomBy(zoomStep); });
    zoomIn->setShortcuts({Qt::Key_Plus, Qt::Key_Equal});
    menu.addActions({zoomIn, addCommand(tr("Zoom out"), Qt::Key_Minus, [&view] { view.zoomBy(1 / zoomStep); }),
                     addCommand(tr("Fit"), Qt::Key_0, [&view] { view.zoomToFit(); }),
                     addCommand(tr("Actual size"), Qt::Key_1, [&view] { view.zoomToActualSize(); })});
    for (const auto& [key, direction] : {std::pair(Qt::Key_Left, QPointF(-1, 0)),
                                         {Qt::Key_Right, {1, 0}},
                                         {Qt::Key_Up, {0, -1}},
                                         {Qt::Key_Down, {0, 1}}}) {
        addCommand(tr("Pan"), Qt::SHIFT | key, [this, step = panStep * direction] { m_comparison->pan(step); });
    }
}

std::optional<ReviewModel::Row> DuplicatesView::currentRow()
{
    const QModelIndex index = m_list->currentIndex();
    return index.flags().testFlag(Qt::ItemIsEnabled) ? std::optional(m_review.model().rowAt(index)) : std::nullopt;
}

void DuplicatesView::showCurrent()
{
    const std::optional<ReviewModel::Row> row = currentRow();
    m_keep->setEnabled(row && !row->isKeeper());
    m_dismissGroup->setEnabled(row.has_value());
    m_dismissPhoto->setEnabled(row.has_value());
    m_rules->setFolder(row ? row->photo().path.parent_path() : Path());
    if (!row) {
        m_comparison->clear();
        m_differences->clear();
        return;
    }
    const ReviewModel& model = m_review.model();
    const auto sideOf = [&](const QModelIndex& index) {
        return ComparisonView::Side{model.rowAt(index).photo(), index.data(Qt::AccessibleDescriptionRole).toString()};
    };
    const QModelIndex shown = row->isKeeper() ? model.startOfGroup(m_list->currentIndex()) : m_list->currentIndex();
    const ReviewModel::Row other = model.rowAt(shown);
    const QModelIndex keeper =
        model.index(shown.row() + static_cast<int>(other.verdict().keeper) - static_cast<int>(*other.member));
    m_comparison->compare(sideOf(keeper), sideOf(shown));
    m_differences->compare(model.rowAt(keeper).photo(), other.photo(), noteOn(*other.group, *other.member));
}

void DuplicatesView::showState()
{
    const Review::Totals totals = m_review.model().totals();
    const auto groups = static_cast<qint64>(m_review.model().groupCount());
    const QString groupsText = groups == 1 ? tr("1 group") : tr("%L1 groups").arg(groups);
    m_summary->setText(groups == 0 ? QString()
                       : m_review.showsSimilarShots()
                           ? groupsText
                           : tr("%1 · %2 to reclaim").arg(groupsText, bytesText(totals.reclaimableBytes)));
    m_trash->setText(
        totals.marked == 0
            ? tr("Move to trash…")
            : tr("Move %1 to trash (%2)…").arg(fileCountText(totals.marked), bytesText(totals.markedBytes)));
    m_trash->setEnabled(totals.marked > 0 && !m_review.isMovingFiles() && !m_review.areMarksPending());
    m_markSmaller->setVisible(totals.groupsWithSmallerCopies > 0 && !m_review.isCheckingCopies());
    m_undo->setText(m_review.undoText());
    m_undo->setVisible(!m_review.undoText().isEmpty());
    m_undo->setEnabled(!m_review.isMovingFiles());
    m_dismissGroup->setText(m_review.showsSimilarShots() ? tr("Keep all") : tr("Not duplicates"));
    showCurrent();
    showProgress();
    showEmptyState();
}

void DuplicatesView::showProgress()
{
    const Progress progress = m_review.progress();
    const bool isUnderWay = (m_review.isScanning() || m_review.isCheckingCopies()) && progress.total > 0;
    const bool isStopped = m_review.isStopped() && !m_review.isCheckingCopies();
    m_progress->setText(isStopped ? tr("The search is stopped") : isUnderWay ? m_meter.describe(progress) : QString());
    m_stop->setText(isStopped ? tr("Resume") : tr("Stop"));
    m_stop->setVisible(isUnderWay || isStopped);
}

void DuplicatesView::showEmptyState()
{
    const bool isEmpty = m_review.model().groupCount() == 0;
    const bool similar = m_review.showsSimilarShots();
    if (isEmpty && session().overview().isLoaded && session().overview().status.photos == 0) {
        m_empty->setContent(Glyph::Copies, tr("No photos yet"),
                            tr("Add a folder, and its copies and edits will be listed here."));
    } else if (isEmpty && m_review.isStopped()) {
        m_empty->setContent(Glyph::Pause, tr("Nothing found so far"),
                            tr("Resume the search to compare the rest of the photos."));
    } else if (isEmpty && (m_review.isScanning() || !m_review.isLoaded())) {
        m_empty->setContent(Glyph::Search, tr("Comparing photos"), tr("You can go on working in the other tabs."));
    } else if (isEmpty) {
        m_empty->setContent(
            Glyph::Check, similar ? tr("No similar shots") : tr("No duplicates"),
            session().filter() != PhotoFilter()
                ? tr("There are none in this folder and filter. Choose all photos to see the rest.")
            : similar ? tr("Bursts, retakes and RAW files beside their JPEG will be listed here.")
                      : tr("New photos are checked as they arrive. Bursts and retakes are under Similar shots."));
    }
    m_empty->setVisible(isEmpty);
}

void DuplicatesView::askToTrash()
{
    const auto removals = freedInBackground(m_review.model().removals());
    const auto unique = std::ranges::count_if(*removals, [](const Removal& removal) {
        return removal.relation != Relation::Identical && removal.tier == Tier::ByHand;
    });
    QString consequence =
        tr("One photo of each group stays. Emptying the trash frees %1; until then, you can put the files back.")
            .arg(bytesText(m_review.model().totals().markedBytes));
    if (unique > 0) {
        consequence.prepend(
            tr("This includes %1 that you marked by hand, and that may hold something which the keeper lacks.\n\n")
                .arg(fileCountText(unique)));
    }
    const QString question = tr("Move %1 to the trash?").arg(fileCountText(std::ssize(*removals)));
    askToConfirm(
        this, question, consequence, tr("Move to trash"), [this, removals] { m_review.trash(std::move(*removals)); },
        describeByFolder(*removals));
}

} // namespace tinct
