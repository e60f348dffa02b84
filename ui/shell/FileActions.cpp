#include "ui/shell/FileActions.h"

#include "core/library/ManyPhotos.h"
#include "core/library/searching/ResultExport.h"
#include "ui/models/FileUrls.h"
#include "ui/models/LibrarySession.h"
#include "ui/models/Wording.h"
#include "ui/widgets/Desktop.h"
#include "ui/widgets/controls/Controls.h"
#include "ui/widgets/controls/Dialogs.h"

#include <QClipboard>
#include <QGuiApplication>

namespace tinct {
namespace {

constexpr std::size_t mostOpened = 10;      ///< Each may start a program.
constexpr std::size_t mostCopied = 100'000; ///< The clipboard holds about 40 MB for them.

} // namespace

FileActions::FileActions(LibrarySession& session, Selection selection, QWidget* window)
    : QObject(window)
    , m_session(session)
    , m_selection(std::move(selection))
    , m_window(window)
    , m_jobs(session.messages())
    , m_exports(session.messages())
{
    const auto open = [this] {
        if (m_selection().size() > mostOpened) {
            m_session.messages().inform(tr("Only the first %L1 photos are opened.").arg(mostOpened));
        }
        withFirstOnline(mostOpened, [this](const Path& path) { openOnDesktop(path, m_session.messages()); });
    };
    const auto reveal = [this] {
        withFirstOnline(1, [this](const Path& path) { showInFileManager(path, m_session.messages()); });
    };
    m_actions = {
        makeAction(window, Glyph::Open, tr("Open in another program"), Qt::CTRL | Qt::Key_Return, open),
        makeAction(window, Glyph::Folder, tr("Show in the file manager"), Qt::CTRL | Qt::SHIFT | Qt::Key_F, reveal),
        makeAction(window, Glyph::Copies, tr("Copy"), QKeySequence::Copy, [this] { copy(); })};
}

void FileActions::exportResults(std::vector<SearchResult> results, const QString& title)
{
    askToExport(title, [results = std::move(results), title](Library& library, const Path& file, const Job& job) {
        tinct::exportResults(library, results, title, file, job);
    });
}

void FileActions::exportPhotos(std::vector<FileId> files, const QString& title)
{
    askToExport(title, [files = std::move(files), title](Library& library, const Path& file, const Job& job) {
        tinct::exportPhotos(library, files, title, file, job);
    });
}

/// Another program would fail on an offline photo without a word, or with one that explains nothing.
void FileActions::withFirstOnline(std::size_t count, std::function<void(const Path&)> use)
{
    std::vector<FileId> files = m_selection();
    files.resize(std::min(files.size(), count));
    m_jobs.enqueue([&library = m_session.library(), files](const Job&) { return library.photos(files); },
                   [this, use = std::move(use)](const std::vector<Photo>& photos) {
                       for (const Photo& photo : photos) {
                           if (photo.online) {
                               use(photo.path);
                           } else {
                               m_session.messages().inform(
                                   tr("“%1” is offline. Connect its disk first.").arg(fileNameText(photo.path)));
                           }
                       }
                   });
}

void FileActions::copy()
{
    std::vector<FileId> files = m_selection();
    if (files.size() > mostCopied) {
        m_session.messages().inform(tr("Up to %L1 photos can be copied at a time.").arg(mostCopied));
        return;
    }
    m_jobs.enqueue(
        [&library = m_session.library(), files = std::move(files)](const Job& job) {
            FileList list;
            forEachPhoto(library, files, job, [&](const Photo& photo) { list.add(photo.path); });
            return list;
        },
        [this](const FileList& list) {
            QGuiApplication::clipboard()->setMimeData(list.toMimeData());
            m_session.messages().inform(tr("Copied %1.").arg(photoCountText(list.size())));
        });
}

void FileActions::askToExport(const QString& title, std::function<void(Library&, const Path&, const Job&)> write)
{
    askWhereToSave(m_window, tr("Export"), title, {tr("Contact sheet (*.html)"), tr("Table (*.csv)")},
                   [this, write = std::move(write)](const Path& file) {
                       m_session.messages().inform(tr("Exporting to %1…").arg(toText(file)));
                       m_exports.enqueue(
                           [&library = m_session.library(), write, file](const Job& job) { write(library, file, job); },
                           [this, file] { m_session.messages().inform(tr("Saved %1").arg(toText(file))); });
                   });
}

} // namespace tinct
