#include "ui/categories/CategoryEditor.h"

#include "core/library/ManyPhotos.h"
#include "ui/models/LibrarySession.h"
#include "ui/models/Wording.h"

namespace tinct {

CategoryEditor::CategoryEditor(LibrarySession& session, QObject* parent)
    : QObject(parent)
    , m_session(session)
    , m_jobs(session.messages())
{
    // Also after a failure, since views show a decision before it is saved.
    connect(&m_jobs, &JobRunner::busyChanged, this, [this](bool isBusy) {
        if (!isBusy) {
            m_session.refresh();
        }
    });
}

void CategoryEditor::create(const QString& name)
{
    m_jobs.enqueue([&library = m_session.library(), name](const Job&) { categories::create(library, name); },
                   [this, name] { emit taught(name); });
}

void CategoryEditor::rename(const Category& category, const QString& name)
{
    m_jobs.enqueue([&library = m_session.library(), category,
                    name](const Job&) { categories::rename(library, category.id, name); },
                   [this, category, name] { replaceInFilter(category.name, name); });
}

void CategoryEditor::remove(const Category& category)
{
    replaceInFilter(category.name, {});
    m_jobs.enqueue([&library = m_session.library(), category](const Job&) { categories::remove(library, category.id); },
                   [] {});
}

void CategoryEditor::addFiles(const QString& category, std::vector<Path> paths)
{
    m_jobs.enqueue(
        [&library = m_session.library(), category, paths = std::move(paths)](const Job& job) {
            return categories::addFiles(library, category, paths, Decision::Member, job);
        },
        [this, category](const categories::AddReport& added) { report(category, added); });
}

void CategoryEditor::addPhotos(const QString& category, std::vector<FileId> files)
{
    m_jobs.enqueue(
        [&library = m_session.library(), category, files = std::move(files)](const Job&) {
            std::vector<ContentHash> hashes;
            forEachPhoto(library, files, {}, [&](const Photo& photo) { hashes.push_back(photo.hash); });
            categories::decide(library, categories::findOrCreate(library, category), hashes, Decision::Member);
            return categories::AddReport{static_cast<int>(hashes.size())};
        },
        [this, category](const categories::AddReport& added) { report(category, added); });
}

void CategoryEditor::addSubfolders(const Path& folder)
{
    m_jobs.enqueue([&library = m_session.library(),
                    folder](const Job& job) { return categories::addSubfolders(library, folder, job); },
                   [this](const categories::AddReport& added) { report({}, added); });
}

void CategoryEditor::decide(CategoryId category, std::vector<ContentHash> photos, Decision from, Decision to)
{
    m_history.push_back({category, photos, from});
    apply({category, std::move(photos), to});
}

void CategoryEditor::undo()
{
    apply(std::move(m_history.back()));
    m_history.pop_back();
}

void CategoryEditor::exportCsv(const Path& file)
{
    m_jobs.enqueue([&library = m_session.library(), file](const Job&) { return categories::exportCsv(library, file); },
                   [this, file](int rows) {
                       m_session.messages().inform(
                           tr("Listed %1 in %2.").arg(photoCountText(rows), fileNameText(file)));
                   });
}

void CategoryEditor::apply(Change change)
{
    m_jobs.enqueue([&library = m_session.library(), change = std::move(change)](
                       const Job&) { categories::decide(library, change.category, change.photos, change.decision); },
                   [] {});
}

void CategoryEditor::replaceInFilter(const QString& from, const QString& to)
{
    if (PhotoFilter filter = m_session.filter(); filter.category == from) {
        filter.category = to.simplified();
        m_session.setFilter(filter);
    }
}

void CategoryEditor::report(const QString& category, const categories::AddReport& added)
{
    const QString photos = photoCountText(added.photos);
    m_session.messages().inform(category.isEmpty() ? tr("Added %1 as examples.").arg(photos)
                                                   : tr("Added %1 to “%2”.").arg(photos, category));
    if (added.problems.size() == 1) {
        m_session.messages().warn(tr("Left out %1").arg(added.problems.front()));
    } else if (!added.problems.isEmpty()) {
        m_session.messages().warn(tr("Left out %L1 files or folders. The first is %2")
                                      .arg(added.problems.size())
                                      .arg(added.problems.front()));
    }
    emit taught(category);
}

} // namespace tinct
