#pragma once

#include "ui/models/PictureColors.h"
#include "ui/search/SearchController.h"
#include "ui/widgets/LibraryView.h"

class QLabel;
class QSplitter;
class QStackedWidget;

namespace tinct {

class PhotoGrid;
class SegmentedControl;
class SketchEditor;

/// What is being searched for, above the results in groups by their relation to it.
class SearchView : public LibraryView {
    Q_OBJECT

public:
    /// The actions are offered while there is nothing to search for.
    SearchView(LibrarySession& session, QAction* openPicture, QAction* paste, QWidget* parent = nullptr);

    [[nodiscard]] SearchController& controller() const { return *m_search; }
    [[nodiscard]] PhotoGrid& grid() const { return *m_grid; }

    /// In the order of the grid's rows.
    [[nodiscard]] const std::vector<SearchResult>& results() const { return m_results; }

    /// Nothing unless that row was found by an example.
    [[nodiscard]] std::optional<Match> matchAt(int row) const;

    /// A color that was clicked anywhere in the window: it loads the brush while the user sketches, and else is added
    /// to the search by colors.
    void useColor(QRgb color);

protected:
    void refresh() override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Answer {
        std::vector<SearchResult> results;
        SearchController::Stage stage;
    };

    void followQuery();
    void chooseKind(SearchKind kind);
    void receive(const std::vector<SearchResult>& results, SearchController::Stage stage);
    void present(Answer answer);
    void presentWaiting();
    void selectBest();
    void updateState();

    SearchController* m_search;
    QList<QAction*> m_waysToStart;
    QAction* m_back;
    QAction* m_forward;
    QAction* m_save;
    QAction* m_more;
    QAction* m_less;
    SegmentedControl* m_kinds;
    QLabel* m_busy;
    QSplitter* m_splitter;
    QStackedWidget* m_editors;
    SketchEditor* m_sketch;
    PhotoGrid* m_grid;
    QWidget* m_offer;

    Query m_shownQuery;
    std::vector<SearchResult> m_results;
    std::optional<Answer> m_waiting; ///< Held back, because it would move the selection or what the pointer is on.
    std::array<std::optional<Query>, 3> m_lastOfKind;
    bool m_hasUserSelected = false; ///< Until then the best result is selected for them.
};

} // namespace tinct
