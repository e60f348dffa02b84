#pragma once

#include "core/library/categories/CategoryLearning.h"
#include "ui/categories/CategoryEditor.h"
#include "ui/categories/CategoryLearner.h"
#include "ui/widgets/LibraryView.h"

class QStackedWidget;

namespace tinct {

class AccuracyPage;
class AttentionPage;
class CategoryList;
class EmptyState;
class ReviewPage;
class SegmentedControl;
class WordsPage;

/// The categories, their examples and suggestions, and what the methods see in them. It takes drops of pictures and
/// folders as examples.
class CategoriesView : public LibraryView {
    Q_OBJECT

public:
    explicit CategoriesView(LibrarySession& session, QWidget* parent = nullptr);

protected:
    void refresh() override;
    void hideEvent(QHideEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    enum Page { Suggestions, Members, Rejected, Attention, Words, Accuracy };

    void makeActions();
    [[nodiscard]] QWidget* makeListPanel();
    void connectParts();
    void askForName(std::vector<Path> examples);
    void goTo(Page page);
    void showPage();
    void showLearning();
    void explainEmptyPage(const Category& category);

    CategoryEditor m_editor;
    CategoryLearner m_learner;
    categories::LearningState m_state;

    /// A new round would reorder the suggestions under the user's hand, so it waits until they ask or move on.
    bool m_isReviewing = false;

    CategoryList* m_list;
    SegmentedControl* m_pageChoice;
    QStackedWidget* m_pages;
    ReviewPage* m_review;
    AttentionPage* m_attention;
    WordsPage* m_words;
    AccuracyPage* m_accuracy;
    QWidget* m_content = nullptr;
    EmptyState* m_welcome;
    QAction* m_new = nullptr;
    QAction* m_fromSubfolders = nullptr;
    QAction* m_addFolder = nullptr;
    QAction* m_learn = nullptr;
    QAction* m_stop = nullptr;
    JobRunner m_jobs;
};

} // namespace tinct
