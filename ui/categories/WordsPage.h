#pragma once

#include "core/catalog/Category.h"
#include "ui/models/JobRunner.h"

#include <QWidget>

namespace tinct {

class EmptyState;
class LibrarySession;
class PictureList;

/// Montages of the Portmanteau words that speak most for a category.
class WordsPage : public QWidget {
    Q_OBJECT

public:
    explicit WordsPage(LibrarySession& session, QWidget* parent = nullptr);

    void showCategory(const Category& category);

private:
    LibrarySession& m_session;
    Category m_category;
    PictureList* m_montages;
    EmptyState* m_problem;
    JobRunner m_jobs;
};

} // namespace tinct
