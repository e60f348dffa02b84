#pragma once

#include "core/library/categories/CategoryExamples.h"
#include "ui/models/JobRunner.h"

namespace tinct {

class LibrarySession;

/// Makes the user's changes to categories one after another, in the background, and reports how they went.
class CategoryEditor : public QObject {
    Q_OBJECT

public:
    explicit CategoryEditor(LibrarySession& session, QObject* parent = nullptr);

    void create(const QString& name);
    void rename(const Category& category, const QString& name);
    void remove(const Category& category);

    /// These three create the category if need be.
    void addFiles(const QString& category, std::vector<Path> paths);
    void addPhotos(const QString& category, std::vector<FileId> files);
    void addSubfolders(const Path& folder);

    /// Changes the decision on photos that all had the same one.
    void decide(CategoryId category, std::vector<ContentHash> photos, Decision from, Decision to);

    [[nodiscard]] bool canUndo() const { return !m_history.empty(); }

    /// Takes back the last decide().
    void undo();

    void exportCsv(const Path& file);

    [[nodiscard]] JobRunner& jobs() { return m_jobs; }

signals:
    /// A category has been created or given examples. The name is empty if it was several.
    void taught(const QString& category);

private:
    struct Change {
        CategoryId category{};
        std::vector<ContentHash> photos;
        Decision decision = Decision::Undecided;
    };

    void apply(Change change);
    void replaceInFilter(const QString& from, const QString& to);
    void report(const QString& category, const categories::AddReport& added);

    LibrarySession& m_session;
    std::vector<Change> m_history; ///< What would undo each decision.
    JobRunner m_jobs;
};

} // namespace tinct
