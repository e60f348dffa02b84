#include "ui/categories/CategoriesView.h"

#include "ui/categories/AccuracyPage.h"
#include "ui/categories/AttentionPage.h"
#include "ui/categories/CategoryList.h"
#include "ui/categories/JobLabel.h"
#include "ui/categories/ReviewPage.h"
#include "ui/categories/WordsPage.h"
#include "ui/models/FileUrls.h"
#include "ui/models/LibrarySession.h"
#include "ui/widgets/controls/Controls.h"
#include "ui/widgets/controls/Dialogs.h"
#include "ui/widgets/controls/EmptyState.h"
#include "ui/widgets/controls/SegmentedControl.h"

#include <QDropEvent>
#include <QMenu>
#include <QPushButton>
#include <QStackedWidget>
#include <QToolButton>

namespace tinct {

CategoriesView::CategoriesView(LibrarySession& session, QWidget* parent)
    : LibraryView(session, parent)
    , m_editor(session)
    , m_learner(session)
    , m_list(new CategoryList)
    , m_pageChoice(new SegmentedControl(
          tr("Show"), {tr("Suggestions"), tr("Photos"), tr("Rejected"), tr("Attention"), tr("Words"), tr("Accuracy")}))
    , m_pages(new QStackedWidget)
    , m_review(new ReviewPage(session, m_editor))
    , m_attention(new AttentionPage(session))
    , m_words(new WordsPage(session))
    , m_accuracy(new AccuracyPage(session))
    , m_welcome(new EmptyState)
    , m_jobs(session.messages())
{
    setAcceptDrops(true);
    makeActions();
    for (QWidget* page : std::initializer_list<QWidget*>{m_review, m_attention, m_words, m_accuracy}) {
        m_pages->addWidget(page);
    }
    m_pageChoice->setCurrent(Suggestions);
    QWidget* bar = makeViewBar({m_pageChoice, Stretch()});
    m_content = makePanel(row({makeListPanel(), makeDivider(Qt::Vertical), Grow{column({bar, Grow{m_pages}}, 0)}}, 0));
    m_welcome->setContent(
        Glyph::Tag, tr("Teach Tinct a category"),
        tr("Drop five photos of tulips or of your team here, and Tinct finds the rest. Or pick a folder "
           "that has a subfolder of examples for each category."),
        {m_new, m_fromSubfolders});
    setLayout(column({Grow{m_content}, Grow{m_welcome}}, 0));
    m_content->hide();
    m_welcome->hide();
    connectParts();
}

void CategoriesView::makeActions()
{
    m_new = makeAction(this, Glyph::Add, tr("New category…"), QKeySequence::New, [this] { askForName({}); });
    m_fromSubfolders = makeAction(this, Glyph::Folder, tr("Categories from subfolders…"), {}, [this] {
        askForFolder(this, tr("Choose a folder with a subfolder for each category"),
                     [this](const Path& folder) { m_editor.addSubfolders(folder); });
    });
    m_addFolder = makeAction(this, Glyph::AddFolder, tr("Add a folder of examples…"), {}, [this] {
        askForFolder(this, tr("Choose a folder of examples"),
                     [this, name = m_list->current()->name](const Path& folder) { m_editor.addFiles(name, {folder}); });
    });
    m_learn = makeAction(this, Glyph::Refresh, tr("Learn again"), Qt::Key_L, [this] {
        m_isReviewing = false;
        m_learner.restart();
    });
    m_stop = makeAction(this, Glyph::Pause, tr("Stop"), {}, [this] { m_learner.stop(); });
}

QWidget* CategoriesView::makeListPanel()
{
    m_list->addAction(m_addFolder);
    makeAction(m_list, Glyph::None, tr("Rename…"), Qt::Key_F2, [this] {
        const Category category = *m_list->current();
        askForText(this, tr("Rename category"), tr("Name"), category.name,
                   [this, category](const QString& name) { m_editor.rename(category, name); });
    });
    makeAction(m_list, Glyph::Trash, tr("Delete…"), {}, [this] {
        const Category category = *m_list->current();
        askToConfirm(
            this, tr("Delete “%1”?").arg(category.name),
            tr("Tinct forgets which photos you put in it or rejected. The photos themselves stay where they are."),
            tr("Delete"), [this, category] { m_editor.remove(category); });
    });
    QAction* exportAll = makeAction(this, Glyph::Export, tr("Export all as CSV…"), {}, [this] {
        askWhereToSave(this, tr("Export categories"), tr("Categories"), {tr("Table (*.csv)")},
                       [this](const Path& file) { m_editor.exportCsv(file); });
    });

    auto* menu = new QMenu(this);
    menu->addActions(m_list->actions());
    menu->addSeparator();
    menu->addActions({m_fromSubfolders, exportAll});
    QToolButton* more = makeMenuButton(makeAction(this, Glyph::Menu, tr("More"), {}, {}), menu);

    QLayout* heading =
        row({Space(), makeLabel(tr("Categories"), TextStyle::Heading), Stretch(), makeToolButton(m_new), more}, 0);
    QWidget* panel = makePanel(column({heading, Grow{m_list}, makeJobLabel(m_editor.jobs()),
                                       makeJobLabel(m_learner.jobs()), row({makeButton(m_learn), makeButton(m_stop)})},
                                      metrics::gap, QMargins() + metrics::gap),
                               role::chrome);
    panel->setFixedWidth(210);
    return panel;
}

void CategoriesView::connectParts()
{
    const auto moveOn = [this] {
        if (std::exchange(m_isReviewing, false)) {
            refresh();
        }
        showPage();
    };
    connect(m_list, &CategoryList::currentItemChanged, this, moveOn);
    connect(m_pageChoice, &SegmentedControl::chosen, this, moveOn);
    connect(&m_learner, &CategoryLearner::changed, this, &CategoriesView::showLearning);
    connect(&m_editor, &CategoryEditor::taught, this, [this](const QString& name) {
        m_list->chooseSoon(name);
        m_isReviewing = false;
        m_learner.restart();
    });
    connect(m_review, &ReviewPage::decided, this, [this](bool isLikelyLeft) {
        m_isReviewing = isLikelyLeft;
        m_jobs.cancel();
    });
    connect(m_review, &ReviewPage::attentionRequested, this, [this](const categories::Entry& photo) {
        goTo(Attention);
        m_attention->showPicture(photo.path, photo.hash);
    });
    connect(m_accuracy, &AccuracyPage::methodChosen, this, [this](Method method) { m_learner.restart(method); });
}

void CategoriesView::refresh()
{
    if (m_editor.jobs().isBusy()) {
        return; // It has the session refresh when it is done.
    }
    using Overview = std::pair<std::vector<Category>, categories::LearningState>;
    m_jobs.runNext([&library = session().library()](
                       const Job&) { return Overview(categories::list(library), categories::learningState(library)); },
                   [this](Overview overview) {
                       m_state = std::move(overview.second);
                       m_list->setCategories(std::move(overview.first));
                       const bool isEmpty = m_list->categories().empty();
                       m_content->setVisible(!isEmpty);
                       m_welcome->setVisible(isEmpty);
                       m_accuracy->setLearned(m_state);
                       if (!isEmpty && !m_isReviewing && !(m_state.isCurrent && m_state.isRanked)) {
                           m_learner.catchUp();
                       }
                       showPage();
                   });
}

void CategoriesView::askForName(std::vector<Path> examples)
{
    askForText(this, tr("New category"), tr("Name"), {}, [this, examples = std::move(examples)](const QString& name) {
        examples.empty() ? m_editor.create(name) : m_editor.addFiles(name, examples);
    });
}

void CategoriesView::goTo(Page page)
{
    m_pageChoice->setCurrent(page);
    showPage();
}

void CategoriesView::showPage()
{
    const std::optional<Category> category = m_list->current();
    if (!category) {
        return;
    }
    switch (const int page = m_pageChoice->current()) {
    case Attention:
        m_pages->setCurrentWidget(m_attention);
        m_attention->showCategory(*category);
        break;
    case Words:
        m_pages->setCurrentWidget(m_words);
        m_words->showCategory(*category);
        break;
    case Accuracy:
        m_pages->setCurrentWidget(m_accuracy);
        break;
    default:
        m_pages->setCurrentWidget(m_review);
        m_review->showPhotos(category->id, page == Members    ? Decision::Member
                                           : page == Rejected ? Decision::Rejected
                                                              : Decision::Undecided);
    }
    showLearning();
}

void CategoriesView::showLearning()
{
    const bool isBusy = m_learner.jobs().isBusy();
    m_stop->setVisible(isBusy);
    m_learn->setEnabled(!m_state.isCurrent || (!m_state.isRanked && !isBusy));
    if (const std::optional<Category> category = m_list->current()) {
        explainEmptyPage(*category);
    }
}

void CategoriesView::explainEmptyPage(const Category& category)
{
    EmptyState& empty = m_review->emptyState();
    const int page = m_pageChoice->current();
    if (page == Rejected) {
        empty.setContent(Glyph::Close, tr("Nothing rejected"), tr("The suggestions that you reject are listed here."));
    } else if (category.members < (page == Members ? 1 : fewestExamples)) {
        empty.setContent(Glyph::Drop, tr("Add a few examples"),
                         tr("Drop five or more photos here, or select them under Photos and choose “Add to category”. "
                            "“%1” has %2 so far.")
                             .arg(category.name, QString::number(category.members)),
                         {m_addFolder});
    } else if (page == Suggestions && m_learner.jobs().isBusy()) {
        empty.setContent(Glyph::Search, tr("Looking for more like these"),
                         tr("You can go on with something else meanwhile."));
    } else if (page == Suggestions && !m_learner.problem().isEmpty()) {
        empty.setContent(Glyph::Warning, tr("Cannot learn yet"), m_learner.problem());
    } else if (page == Suggestions && !m_state.isRanked) {
        empty.setContent(Glyph::Pause, tr("Learning is stopped"), {}, {m_learn});
    } else {
        empty.setContent(Glyph::Photo, tr("No photos to show"),
                         tr("Add a folder to the library, or widen the filter."));
    }
}

void CategoriesView::hideEvent(QHideEvent*)
{
    if (std::exchange(m_isReviewing, false)) {
        m_learner.catchUp();
    }
}

void CategoriesView::dragEnterEvent(QDragEnterEvent* event)
{
    if (!filesIn(*event->mimeData()).empty()) {
        event->setDropAction(Qt::CopyAction); // A move would have the source delete the files.
        event->accept();
    }
}

void CategoriesView::dragMoveEvent(QDragMoveEvent* event)
{
    m_list->chooseAt(mapToGlobal(event->position().toPoint()));
    // A suggestion that is picked up and let go by a slip of the hand must not count as accepted.
    const auto* source = qobject_cast<QWidget*>(event->source());
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!source || !isAncestorOf(source)
                       || !m_pages->geometry().contains(m_content->mapFrom(this, event->position().toPoint())));
}

void CategoriesView::dropEvent(QDropEvent* event)
{
    std::vector<Path> files = filesIn(*event->mimeData());
    const std::optional<Category> category = m_list->current();
    const bool isOnList = m_list->rect().contains(m_list->mapFrom(this, event->position().toPoint()));
    event->setDropAction(Qt::CopyAction);
    event->accept();
    if (!category) {
        askForName(std::move(files));
    } else if (m_pageChoice->current() == Attention && !isOnList) {
        m_attention->showPicture(files.front());
    } else {
        m_editor.addFiles(category->name, std::move(files));
    }
}

} // namespace tinct
