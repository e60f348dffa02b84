#pragma once

#include "core/catalog/Choice.h"

#include <QMenu>

namespace tinct {

class LibrarySession;
class ReviewSession;

/// Sets and clears the folder rules: for the current file's folder, for the folders above it, and those that exist.
class RuleMenu : public QMenu {
    Q_OBJECT

public:
    RuleMenu(LibrarySession& session, ReviewSession& review, QWidget* parent);

    /// Empty if there is no current file.
    void setFolder(const Path& folder) { m_folder = folder; }

private:
    void fill();
    void addRule(QMenu& menu, const QString& text, const CleanupRule& rule);

    LibrarySession& m_session;
    ReviewSession& m_review;
    QMenu* m_above;
    Path m_folder;
};

} // namespace tinct
