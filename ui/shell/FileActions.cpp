#include "ui/shell/FileActions.h"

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

constexpr std::size_t mostOpened = 10; ///< Each may start a program.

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
        withPaths(mostOpened, [](const std::vector<Path>& paths) { std::ranges::for_each(paths, openOnDesktop); });
    };
    const auto reveal = [this] {
        withPaths(1, [this](const std::vector<Path>& paths) { showInFileManager(paths.front(), this); });
    };
    const auto copy = [this] {
        withPaths(std::numeric_limits<std::size_t>::max(), [this](const std::vector<Path>& paths) {
            QGuiApplication::clipboard()->setMimeData(mimeDataFor(paths));
            m_session.messages().inform(tr("Copied %1.").arg(photoCountText(std::ssize(paths))));
        });
    };
    m_actions = {
        makeAction(window, Glyph::Open, tr("Open in another program"), Qt::CTRL | Qt::Key_Return, open),
        makeAction(window, Glyph::Folder, tr("Show in the file manager"), Qt::CTRL | Qt::SHIFT | Qt::Key_F, reveal),
        makeAction(window, Glyph::Copies, tr("Copy"), QKeySequence::Copy, copy)};
}

void FileActions::exportResults(std::vector<SearchResult> results, const QString& title)
{
    exportList([results = std::move(results)](Library&) { return results; }, title);
}

void FileActions::exportPhotos(std::vector<FileId> files, const QString& title)
{
    exportList(
        [files = std::move(files)](Library& library) {
            std::vector<SearchResult> results;
            for (Photo& photo : library.photos(files)) {
                results.push_back({std::move(photo)});
            }
            return results;
        },
        title);
}

void FileActions::withPaths(std::size_t most, std::function<void(const std::vector<Path>&)> use)
{
    std::vector<FileId> files = m_selection();
    files.resize(std::min(files.size(), most));
    m_jobs.enqueue(
        [&library = m_session.library(), files = std::move(files)](const Job&) {
            std::vector<Path> paths;
            for (Photo& photo : library.photos(files)) {
                paths.push_back(std::move(photo.path));
            }
            return paths;
        },
        [use = std::move(use)](const std::vector<Path>& paths) {
            if (!paths.empty()) {
                use(paths);
            }
        });
}

void FileActions::exportList(std::function<std::vector<SearchResult>(Library&)> list, const QString& title)
{
    askWhereToSave(m_window, tr("Export"), title, {tr("Contact sheet (*.html)"), tr("Table (*.csv)")},
                   [this, list = std::move(list), title](const Path& file) {
                       m_session.messages().inform(tr("Exporting to %1…").arg(toText(file)));
                       m_exports.enqueue(
                           [&library = m_session.library(), list, title, file](const Job& job) {
                               tinct::exportResults(library, list(library), title, file, job);
                           },
                           [this, file] { m_session.messages().inform(tr("Saved %1").arg(toText(file))); });
                   });
}

} // namespace tinct
