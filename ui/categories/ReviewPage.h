#pragma once

#include "ui/categories/CategoryEditor.h"

#include <QWidget>

class QLabel;

namespace tinct {

class EmptyState;
class PhotoGrid;
class PictureList;

/// A category's suggestions, members or rejected photos, and the actions that move photos among the three.
class ReviewPage : public QWidget {
    Q_OBJECT

public:
    ReviewPage(LibrarySession& session, CategoryEditor& editor, QWidget* parent = nullptr);

    /// Reads the photos again. Undecided stands for the suggestions.
    void showPhotos(CategoryId category, Decision shown);

    /// Shown when there are no photos.
    [[nodiscard]] EmptyState& emptyState() const;

signals:
    /// The user has accepted or rejected photos, and others of the likely ones may be left.
    void decided(bool isLikelyLeft);

    void attentionRequested(const tinct::categories::Entry& photo);

private:
    struct Listing {
        std::vector<categories::Entry> inside;
        std::vector<categories::Entry> outside; ///< Examples that are not in the library.
        std::vector<QImage> outsideThumbnails;
    };

    void makeActions();
    void setListing(Listing listing);
    void fillGrid();
    void decide(Decision decision);
    void updateActions();
    [[nodiscard]] std::vector<categories::Entry> selection() const;

    LibrarySession& m_session;
    CategoryEditor& m_editor;
    CategoryId m_category{};
    Decision m_shown = Decision::Undecided;
    Listing m_listing;

    PhotoGrid* m_grid;
    PictureList* m_outside;
    QWidget* m_outsidePanel;
    QLabel* m_hint;
    QAction* m_accept = nullptr;
    QAction* m_reject = nullptr;
    QAction* m_remove = nullptr;
    QAction* m_undo = nullptr;
    QAction* m_attention = nullptr;
    JobRunner m_jobs;
};

} // namespace tinct
