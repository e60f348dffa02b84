#pragma once

#include "core/library/categories/Categories.h"
#include "ui/models/JobRunner.h"

#include <QWidget>

namespace tinct {

class EmptyState;
class ImageView;
class LibrarySession;

/// Any picture beside a category's attention map over it.
class AttentionPage : public QWidget {
    Q_OBJECT

public:
    explicit AttentionPage(LibrarySession& session, QWidget* parent = nullptr);

    /// Until the user picks a picture, it is one of the category's own.
    void showCategory(const Category& category);

    /// With a hash, the thumbnail stands in if the file cannot be read.
    void showPicture(const Path& path, ContentHash hash = {});

private:
    void draw();

    LibrarySession& m_session;
    Category m_category;
    Path m_path;
    ContentHash m_hash;
    ImageView* m_picture;
    ImageView* m_map;
    EmptyState* m_problem;
    JobRunner m_jobs;
};

} // namespace tinct
