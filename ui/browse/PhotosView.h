#pragma once

#include "core/catalog/Photo.h"
#include "ui/models/JobRunner.h"
#include "ui/widgets/LibraryView.h"

class QComboBox;
class QLabel;

namespace tinct {

class PhotoGrid;

/// The photos of the chosen folder that pass the filters.
class PhotosView : public LibraryView {
    Q_OBJECT

public:
    PhotosView(LibrarySession& session, QAction* addFolder, QWidget* parent = nullptr);

    [[nodiscard]] PhotoGrid& grid() const { return *m_grid; }
    [[nodiscard]] QString title() const;

    [[nodiscard]] PhotoOrder order() const;
    void setOrder(PhotoOrder order);

    /// Whether the grid is about to get other photos, or the rest of them.
    [[nodiscard]] bool isListing() const { return m_jobs.isBusy(); }

protected:
    void refresh() override;

private:
    void listAll();
    void presentAll(std::vector<FileId> files);
    void explainEmptiness();

    QAction* m_addFolder;
    QAction* m_clearFilters;
    QLabel* m_title;
    QLabel* m_count;
    QComboBox* m_order;
    PhotoGrid* m_grid;
    std::optional<std::pair<PhotoFilter, PhotoOrder>> m_listed;
    bool m_isCounted = false; ///< Whether the grid has had all of that list.
    JobRunner m_jobs;
};

} // namespace tinct
