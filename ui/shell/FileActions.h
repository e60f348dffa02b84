#pragma once

#include "core/library/searching/Search.h"
#include "ui/models/JobRunner.h"

class QAction;

namespace tinct {

class LibrarySession;

/// What takes photos out of the window: to another program, the clipboard, or a list.
class FileActions : public QObject {
    Q_OBJECT

public:
    using Selection = std::function<std::vector<FileId>()>;

    FileActions(LibrarySession& session, Selection selection, QWidget* window);

    /// Open, show in the file manager, and copy.
    [[nodiscard]] const QList<QAction*>& actions() const { return m_actions; }

    /// These two ask where to save a table or a contact sheet.
    void exportResults(std::vector<SearchResult> results, const QString& title);
    void exportPhotos(std::vector<FileId> files, const QString& title);

private:
    void withFirstOnline(std::size_t count, std::function<void(const Path&)> use);
    void copy();
    void askToExport(const QString& title, std::function<void(Library&, const Path&, const Job&)> write);

    LibrarySession& m_session;
    Selection m_selection;
    QWidget* m_window;
    QList<QAction*> m_actions;
    JobRunner m_jobs;
    JobRunner m_exports;
};

} // namespace tinct
